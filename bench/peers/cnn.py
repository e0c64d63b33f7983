"""Train the network of internal/learn/cnn in PyTorch, on the same passages and batches, and print its test accuracy."""

import json
import sys
import time
from pathlib import Path

import torch
from torch import Tensor, nn

DIMENSIONS, FILTERS, PASSAGE, MIN_COUNT, DROPOUT, RATE, BATCH = 100, 10, 200, 5, 0.3, 0.01, 128

torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(1)
task, epochs = json.loads(Path(sys.argv[1]).read_text()), int(sys.argv[2])
train, test = ([torch.tensor(words) for words in task[part]["Documents"]] for part in ("Train", "Test"))
frequent = torch.bincount(torch.cat(train), minlength=task["Vocabulary"]) >= MIN_COUNT
rows = frequent.cumsum(0) * frequent  # row 0 is for unknown words
each = round(sum(map(len, train)) / len(train) / PASSAGE)
labels = torch.tensor(task["Train"]["Labels"]).repeat_interleave(each)

embedding = nn.Embedding(int(rows.max()) + 1, DIMENSIONS, padding_idx=0)
nn.init.uniform_(embedding.weight[1:], -0.05, 0.05)
convolution, output = nn.Conv1d(DIMENSIONS, FILTERS, 3), nn.Linear(FILTERS, 2)
optimizer = torch.optim.Adam(nn.ModuleList([embedding, convolution, output]).parameters(), lr=RATE, fused=True)


def scores(batch: Tensor) -> Tensor:
    logits: Tensor = output(convolution(embedding(batch).transpose(1, 2)).amax(2).relu())
    return logits


def passages(document: Tensor) -> Tensor:
    windows = rows[document].unfold(0, PASSAGE, 1)
    return windows[(torch.randint(len(windows), ()) + torch.arange(each) * len(windows) // each) % len(windows)]


start = time.process_time()
for _ in range(epochs):
    examples = torch.cat([passages(document) for document in train])
    for chosen in torch.randperm(len(examples)).split(BATCH):  # type: ignore[no-untyped-call]
        shown = examples[chosen] * (torch.rand(len(chosen), PASSAGE) >= DROPOUT)
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(scores(shown), labels[chosen]))
        optimizer.step()
seconds = (time.process_time() - start) / epochs

with torch.no_grad():
    predicted = torch.stack([scores(passages(document)).mean(0).argmax() for document in test])
accuracy = float((predicted == torch.tensor(task["Test"]["Labels"])).float().mean())
json.dump({"seconds": seconds, "values": {"accuracy": accuracy}}, sys.stdout)

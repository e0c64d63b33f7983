"""Encode some texts with transformers, and compare the means of the last layer with those that isogloss exported."""

import csv
import json
import sys
import time

import numpy as np
import torch
import transformers

BATCH = 8

name, documents, vectors = sys.argv[1:4]
torch.set_num_threads(1)
with open(documents, encoding="utf-8", newline="") as file:
    texts = [row["text"] for row in csv.DictReader(file)]
with open(vectors, encoding="utf-8", newline="") as file:
    ours = np.array([row[1:] for row in list(csv.reader(file))[1:]], float)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModel.from_pretrained(name).eval()

start = time.process_time()
theirs = np.zeros_like(ours)
order = sorted(range(len(texts)), key=lambda i: len(tokenizer.tokenize(texts[i])))
with torch.inference_mode():
    for first in range(0, len(order), BATCH):
        rows = order[first : first + BATCH]
        batch = tokenizer([texts[i] for i in rows], padding=True, truncation=True, return_tensors="pt")
        read = batch["attention_mask"][..., None]
        theirs[rows] = ((model(**batch).last_hidden_state * read).sum(1) / read.sum(1)).numpy()
seconds = time.process_time() - start

cosines = (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
json.dump({"seconds": seconds, "values": {"least": cosines.min(), "mean": cosines.mean()}}, sys.stdout)

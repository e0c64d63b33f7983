"""One round of fine-tuning."""

from collections.abc import Callable
from typing import Any

import torch

import adapter
import models

Example = tuple[list[int], list[int]]
Report = Callable[[str], None]
IGNORED = -100  # the label that transformers leaves out of the loss
LENGTH_POOL = 16  # how many batches are sorted by length together


def encode(loaded: models.Loaded, pairs: list[list[str]]) -> tuple[list[Example], dict[str, int]]:
    """Return the pairs that the model can learn from, and why the others were left out."""
    examples: list[Example] = []
    skipped = {"too-long": 0, "unknown-characters": 0}
    for source_text, target_text in pairs:
        source = loaded.encode(source_text)
        target = list(loaded.tokenizer(text_target=target_text, verbose=False).input_ids)
        if max(len(source), len(target)) > loaded.limit:
            skipped["too-long"] += 1
        elif loaded.tokenizer.unk_token_id in target:
            skipped["unknown-characters"] += 1
        else:
            examples.append((source, target))
    return examples, skipped


def batches(examples: list[Example], size: int, random: torch.Generator) -> list[list[Example]]:
    """Return one epoch in random order. Pairs of like length go together, since padding costs as much as text."""
    shuffled = [examples[i] for i in torch.randperm(len(examples), generator=random).tolist()]
    epoch = []
    for start in range(0, len(shuffled), size * LENGTH_POOL):
        pool = sorted(shuffled[start : start + size * LENGTH_POOL], key=lambda pair: len(pair[0]) + 2 * len(pair[1]))
        epoch += [pool[i : i + size] for i in range(0, len(pool), size)]
    return [epoch[i] for i in torch.randperm(len(epoch), generator=random).tolist()]


def descend(
    loaded: models.Loaded, weights: list[torch.Tensor], steps: list[list[Example]], rate: float, report: Report
) -> float:
    """Run Adam, its rate falling to zero by the last step, and return the mean loss of a token."""
    optimizer = torch.optim.Adam(weights, lr=rate, fused=True)
    total, tokens = 0.0, 0
    for step, batch in enumerate(steps):
        sources, targets = [source for source, _ in batch], [target for _, target in batch]
        labels = loaded.padded(targets, IGNORED)
        loss = loaded.network(**loaded.inputs(sources), labels=labels, use_cache=False).loss
        if not torch.isfinite(loss):
            raise models.Refusal(f"training diverged at step {step + 1}: lower the learning rate from {rate}")
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.param_groups[0]["lr"] = rate * (1 - step / len(steps))
        optimizer.step()
        count = sum(map(len, targets))
        total, tokens = total + loss.item() * count, tokens + count
        report(f"fine-tuning: step {step + 1} of {len(steps)}, loss {total / tokens:.3f}")
    return total / tokens


def fine_tune(model: models.Model, request: dict[str, Any], report: Report) -> dict[str, Any]:
    models.load_merged.cache_clear()
    loaded = models.load(model)
    examples, skipped = encode(loaded, request["pairs"])
    if not examples:
        raise models.Refusal(f"{model.name} can learn from none of the {len(request['pairs'])} pairs: {skipped}")
    start = adapter.read(model.adapted) if model.adapted else adapter.fresh(loaded.network, request["seed"])
    weights = {name: start[name].to(models.DEVICE).clone().requires_grad_() for name in sorted(start)}
    adapter.attach(loaded.network, weights)
    random = torch.Generator().manual_seed(request["seed"])
    steps = [batch for _ in range(request["epochs"]) for batch in batches(examples, request["batch"], random)]
    loss = descend(loaded, list(weights.values()), steps, request["learning_rate"], report)
    adapter.write(request["out"], weights)
    return {"loss": loss, "skipped": skipped}

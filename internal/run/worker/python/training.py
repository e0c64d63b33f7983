"""One round of fine-tuning."""

from collections.abc import Callable
from typing import Any

import torch

import adapter
import models
import network
import trainable
from trainable import Example

Report = Callable[[str], None]
LENGTH_POOL = 16  # how many batches are sorted by length together
CHARACTER_PACE = 20  # an added character is in few batches; at the common rate, a round leaves ñ and í confused


def batches(examples: list[Example], size: int, random: torch.Generator) -> list[list[Example]]:
    """Return one epoch in random order. Pairs of like length go together, since padding costs as much as text."""
    shuffled = [examples[i] for i in torch.randperm(len(examples), generator=random).tolist()]
    epoch = []
    for start in range(0, len(shuffled), size * LENGTH_POOL):
        pool = sorted(shuffled[start : start + size * LENGTH_POOL], key=lambda pair: len(pair[0]) + 2 * len(pair[1]))
        epoch += [pool[i : i + size] for i in range(0, len(pool), size)]
    return [epoch[i] for i in torch.randperm(len(epoch), generator=random).tolist()]


def descend(learner: trainable.Trainable, steps: list[list[Example]], rate: float, report: Report) -> float:
    """Run Adam, its rate falling to zero by the last step, and return the mean loss of a token."""
    weights = list(learner.weights.values())
    paces = {name: CHARACTER_PACE if name == adapter.WRITTEN else 1 for name in learner.weights}
    groups = [
        {"params": [weight for name, weight in learner.weights.items() if paces[name] == pace], "pace": pace}
        for pace in sorted(set(paces.values()))
    ]
    optimizer = torch.optim.Adam(groups, lr=rate, fused=True)
    total, tokens = 0.0, 0
    for step, batch in enumerate(steps):
        loss = learner.loss(batch)
        if not torch.isfinite(loss):
            raise models.Refusal(f"training diverged at step {step + 1}: lower the learning rate from {rate}")
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        for group in optimizer.param_groups:
            group["lr"] = rate * group["pace"] * (1 - step / len(steps))
        optimizer.step()
        count = sum(len(target) for _, target in batch)
        total, tokens = total + loss.item() * count, tokens + count
        report(f"fine-tuning: step {step + 1} of {len(steps)}, loss {total / tokens:.3f}")
    return total / tokens


def fine_tune(model: models.Model, request: dict[str, Any], report: Report) -> dict[str, Any]:
    pairs = request["pairs"]
    with models.loading(model):
        base, start = network.load(model), adapter.read(model.adapted)
        words = base.words
        lacking = {character for _, target in pairs for character in words.target.lacks(target)}
        characters = start.characters + sorted(lacking - set(start.characters))
        learner = trainable.Trainable(base, start, characters, request["seed"])
    encoded = [(words.encode(source), words.target.encode(target)) for source, target in pairs]
    examples = [example for example in encoded if max(map(len, example)) <= words.limit]
    if not examples:
        raise models.Refusal(f"all {len(pairs)} pairs are too long for {model.name}: cut them into sentences")
    random = torch.Generator().manual_seed(request["seed"])
    steps = [batch for _ in range(request["epochs"]) for batch in batches(examples, request["batch"], random)]
    loss = descend(learner, steps, request["learning_rate"], report)
    adapter.write(request["out"], learner.learnt())
    return {"loss": loss, "skipped": {"too-long": len(pairs) - len(examples)}}

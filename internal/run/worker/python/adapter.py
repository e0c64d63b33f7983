"""What fine-tuning changes: low-rank adapters (Hu et al. 2021) on every layer, and the characters that it adds.

A layer's W becomes W + up @ down. The base's own weights get no gradient, which saves
time, and an adapted model is a few megabytes beside its base.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import safetensors.numpy

import checkpoint
import network

FILE, CHARACTERS_FILE = "adapter.safetensors", "characters.json"
RANK = 8
READ, WRITTEN = "characters.read", "characters.written"


@dataclass
class Adapter:
    tensors: checkpoint.Tensors = field(default_factory=dict)
    characters: list[str] = field(default_factory=list)


def scale(weight: checkpoint.Array) -> float:
    """Weights differ a hundredfold in size among layers and model families; this lets one learning rate serve all."""
    return float(np.sqrt(np.einsum("ij,ij->i", weight, weight).mean()))


def character_rows(base: network.Network) -> dict[str, tuple[str, float]]:
    """Name the tensors whose last rows are the added characters', with the size of a typical entry."""
    names = {READ: base.embeddings("decoder"), WRITTEN: network.OUTPUT}
    return {own: (name, scale(base.tensors[name]) / base.tensors[name].shape[1] ** 0.5) for own, name in names.items()}


def merge(base: network.Network, adapter: Adapter) -> None:
    """Fold an adapter into the weights, where it costs no time."""
    for name in [name.removesuffix(".up") for name in adapter.tensors if name.endswith(".up")]:
        weight = base.tensors[name + ".weight"]
        change = adapter.tensors[name + ".up"] @ adapter.tensors[name + ".down"]
        base.tensors[name + ".weight"] = weight + change * scale(weight)
    if adapter.characters:
        rows = character_rows(base)
        base.add_characters(adapter.characters)
        for own, (name, factor) in rows.items():
            base.tensors[name][-len(adapter.characters) :] += adapter.tensors[own] * factor


def read(folder: str) -> Adapter:
    if not folder:
        return Adapter()
    tensors = checkpoint.read_safetensors(Path(folder, FILE))
    return Adapter(tensors, json.loads(Path(folder, CHARACTERS_FILE).read_bytes()) if READ in tensors else [])


def write(folder: str, adapter: Adapter) -> None:
    Path(folder, FILE).write_bytes(safetensors.numpy.save(adapter.tensors))
    if adapter.characters:
        Path(folder, CHARACTERS_FILE).write_text(json.dumps(adapter.characters), encoding="ascii")

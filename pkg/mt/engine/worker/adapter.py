"""Low-rank adapters (Hu et al. 2021) on every layer: W becomes W + up @ down.

The weights themselves, the vocabulary's among them, get no gradient, which saves
time, and an adapted model is a file of a few megabytes beside its base.
"""

import functools
import math
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch.nn.functional import linear

FILE = "adapter.safetensors"
RANK = 8

Adapter = dict[str, torch.Tensor]


def layers(network: Any) -> list[tuple[str, torch.nn.Linear]]:
    output = network.get_output_embeddings()
    modules = network.named_modules()
    return [(name, layer) for name, layer in modules if isinstance(layer, torch.nn.Linear) and layer is not output]


def fresh(network: Any, seed: int) -> Adapter:
    """Return an adapter that changes nothing yet."""
    random = torch.Generator().manual_seed(seed)
    adapter = {}
    for name, layer in layers(network):
        adapter[name + ".down"] = torch.randn(RANK, layer.in_features, generator=random) / layer.in_features**0.5
        adapter[name + ".up"] = torch.zeros(layer.out_features, RANK)
    return adapter


def scale(layer: torch.nn.Linear) -> float:
    """Weights differ a hundredfold in size among layers and model families; this lets one learning rate serve all."""
    return float(torch.linalg.matrix_norm(layer.weight)) / math.sqrt(layer.out_features)


def attach(network: Any, adapter: Adapter) -> None:
    """Make the network's output depend on the adapter's tensors, for training."""

    def add(name: str, factor: float, _: torch.nn.Module, inputs: Any, output: torch.Tensor) -> torch.Tensor:
        return output + linear(linear(inputs[0], adapter[name + ".down"]) * factor, adapter[name + ".up"])

    for name, layer in layers(network):
        layer.register_forward_hook(functools.partial(add, name, scale(layer)))


def merge(network: Any, adapter: Adapter) -> None:
    for name, layer in layers(network):
        change = adapter[name + ".up"] @ adapter[name + ".down"] * scale(layer)
        layer.weight.data = layer.weight.data + change.to(layer.weight.device)


def read(folder: str) -> Adapter:
    return safetensors.torch.load(Path(folder, FILE).read_bytes())


def write(folder: str, adapter: Adapter) -> None:
    tensors = {name: tensor.detach().cpu() for name, tensor in adapter.items()}
    Path(folder, FILE).write_bytes(safetensors.torch.save(tensors))

"""A network in PyTorch, frozen, with an adapter that gradients reach."""

import functools
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn.functional import cross_entropy, embedding, linear, pad

import adapter
import network

DEVICE = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
Example = tuple[list[int], list[int]]


def multiplies_in_16_bits() -> bool:
    """Tell whether the hardware has bfloat16. Emulated, it is slower than 32 bits."""
    if DEVICE == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return DEVICE == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


# The type of the frozen matrices and of their products. What is learnt and what is summed over layers keep 32 bits.
PRODUCTS = torch.bfloat16 if multiplies_in_16_bits() else torch.float32


def padded(rows: list[list[int]], filler: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows], device=DEVICE)


def tensor(array: Any) -> torch.Tensor:
    return torch.from_numpy(np.require(array, requirements=["C", "W"])).to(DEVICE)


def stacks(base: network.Network) -> Any:
    """Return the encoder and the decoder, frozen and without dropout."""
    library: Any = transformers
    family = getattr(library, {"marian": "MarianModel", "t5": "T5Model", "mt5": "MT5Model"}[base.config["model_type"]])
    with torch.device("meta"):
        # On single sentences plain attention is the faster.
        body = family(family.config_class.from_dict(base.config, attn_implementation="eager"))
    for side in ("encoder", "decoder"):
        stack = body.get_submodule(side)
        stack.embed_tokens = torch.nn.Embedding(1, 1)  # its own, even where the two are shared
        for name, _ in list(stack.named_parameters()):
            owner, _, part = name.rpartition(".")
            layer, weight = stack.get_submodule(owner), tensor(base.tensors[f"{base.root}{side}.{name}"])
            weight = weight.to(PRODUCTS) if isinstance(layer, torch.nn.Linear) else weight
            setattr(layer, part, torch.nn.Parameter(weight, requires_grad=False))
    return body.eval()


class Trainable:
    def __init__(self, base: network.Network, start: adapter.Adapter, characters: list[str], seed: int) -> None:
        """Go on from an adapter, which may be empty. The characters are its own, then any new ones."""
        if DEVICE == "cuda":
            torch.use_deterministic_algorithms(True, warn_only=True)
        self.factors = {own: factor for own, (_, factor) in adapter.character_rows(base).items()}
        self.first_character = len(base.tensors[network.OUTPUT])
        base.add_characters(characters)
        self.base, self.body, self.characters = base, stacks(base), characters
        self.output = tensor(base.tensors[network.OUTPUT]).to(PRODUCTS)
        self.bias = tensor(base.tensors[network.BIAS]) if base.marian else None
        self.weights = {name: tensor(array).clone() for name, array in start.tensors.items()}
        self.attach(torch.Generator().manual_seed(seed))
        if characters:
            self.attach_characters()
        self.weights = {name: self.weights[name].requires_grad_() for name in sorted(self.weights)}

    def attach(self, random: torch.Generator) -> None:
        """Make each layer's output depend on its adapter. A new one changes nothing yet."""

        def add(name: str, factor: float, _: torch.nn.Module, inputs: Any, output: torch.Tensor) -> torch.Tensor:
            down, up = self.weights[name + ".down"], self.weights[name + ".up"]
            return output + linear(linear(inputs[0], down) * factor, up)

        for name, layer in self.body.named_modules(prefix=self.base.root.rstrip(".")):
            if isinstance(layer, torch.nn.Linear):
                down = torch.randn(adapter.RANK, layer.in_features, generator=random) / layer.in_features**0.5
                self.weights.setdefault(name + ".down", down.to(DEVICE))
                self.weights.setdefault(name + ".up", torch.zeros(layer.out_features, adapter.RANK, device=DEVICE))
                factor = adapter.scale(self.base.tensors[name + ".weight"])
                layer.register_forward_hook(functools.partial(add, name, factor))

    def attach_characters(self) -> None:
        for own in self.factors:
            learnt = self.weights.get(own, self.output[:0].float())
            self.weights[own] = pad(learnt, (0, 0, 0, len(self.characters) - len(learnt)))

        def add(_: torch.nn.Module, inputs: Any, output: torch.Tensor) -> torch.Tensor:
            changes = pad(self.change(adapter.READ), (0, 0, 1, 0))  # the first row serves every older token
            return output + embedding((inputs[0] - self.first_character + 1).clamp(min=0), changes)

        self.body.decoder.embed_tokens.register_forward_hook(add)

    def change(self, own: str) -> torch.Tensor:
        return self.weights[own] * self.factors[own]

    def loss(self, batch: list[Example]) -> torch.Tensor:
        """Return the mean loss of a target token."""
        with torch.autocast(DEVICE, torch.bfloat16, enabled=PRODUCTS is torch.bfloat16):
            return cross_entropy(*self.predict(batch))

    def predict(self, batch: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the scores of the vocabulary at each target token, and those tokens."""
        states = self.body(
            input_ids=padded([source for source, _ in batch], 0),
            attention_mask=padded([[1] * len(source) for source, _ in batch], 0),
            decoder_input_ids=padded([[self.base.start, *target[:-1]] for _, target in batch], 0),
            use_cache=False,
        ).last_hidden_state
        labels = padded([target for _, target in batch], -1)
        states = states[labels >= 0] * (states.shape[-1] ** -0.5 if self.base.scales_output else 1)
        logits = linear(states, self.output, self.bias)
        if self.characters:
            logits = logits + pad(linear(states, self.change(adapter.WRITTEN)), (self.first_character, 0))
        return logits, labels[labels >= 0]

    def learnt(self) -> adapter.Adapter:
        return adapter.Adapter({name: w.detach().cpu().numpy() for name, w in self.weights.items()}, self.characters)

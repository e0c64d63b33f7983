"""Handing a network to CTranslate2. Its own converters would need PyTorch, and know one vocabulary only."""

import functools
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import ctranslate2
import numpy as np

import checkpoint
import machine
import network

ACTIVATIONS = {"relu": "RELU", "gelu": "GELU", "gelu_new": "GELUTanh", "swish": "SWISH", "silu": "SWISH"}


@functools.cache
def specs() -> Any:
    """Import them with PyTorch out of sight, or they spend seconds on loading it."""
    if "torch" in sys.modules:
        return ctranslate2.specs
    modules: Any = sys.modules
    modules["torch"] = None
    try:
        return ctranslate2.specs
    finally:
        del modules["torch"]


def batches(rows: list[list[int]], tokens: int) -> Iterator[list[int]]:
    """Group rows of like length, so that a batch has about so many tokens."""
    batch: list[int] = []
    for i in sorted(range(len(rows)), key=lambda i: len(rows[i])):
        if batch and (len(batch) + 1) * len(rows[i]) > tokens:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def fill(spec: Any, tensors: checkpoint.Tensors, *layers: str) -> None:
    """Make one linear layer of several that read the same input."""
    for part in ("weight", "bias"):
        if part == "weight" or f"{layers[0]}.bias" in tensors:
            setattr(spec, part, np.concatenate([tensors[f"{layer}.{part}"] for layer in layers]))


def fill_norm(spec: Any, tensors: checkpoint.Tensors, layer: str) -> None:
    spec.gamma = tensors[layer + ".weight"]
    if hasattr(spec, "beta"):
        spec.beta = tensors[layer + ".bias"]


def fill_attention(spec: Any, tensors: checkpoint.Tensors, layers: list[str], norm: str) -> None:
    query, key, value, out = layers
    groups = [[query, key, value], [out]] if len(spec.linear) == 2 else [[query], [key, value], [out]]
    for linear, group in zip(spec.linear, groups, strict=True):
        fill(linear, tensors, *group)
    fill_norm(spec.layer_norm, tensors, norm)


def attentions(layer: Any) -> list[Any]:
    return [layer.self_attention, layer.attention] if hasattr(layer, "attention") else [layer.self_attention]


def marian(base: network.Network) -> Any:
    config, tensors = base.config, base.tensors
    spec = specs().TransformerSpec.from_config(
        (config["encoder_layers"], config["decoder_layers"]),
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=specs().Activation[ACTIVATIONS[config.get("activation_function", "gelu")]],
    )
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = bool(config.get("scale_embedding"))
        stack.position_encodings.encodings = tensors[f"model.{side}.embed_positions.weight"]
        for i, layer in enumerate(stack.layer):
            at = f"model.{side}.layers.{i}."
            for attention, name in zip(attentions(layer), ("self_attn", "encoder_attn"), strict=False):
                layers = [f"{at}{name}.{part}_proj" for part in ("q", "k", "v", "out")]
                fill_attention(attention, tensors, layers, f"{at}{name}_layer_norm")
            fill(layer.ffn.linear_0, tensors, at + "fc1")
            fill(layer.ffn.linear_1, tensors, at + "fc2")
            fill_norm(layer.ffn.layer_norm, tensors, at + "final_layer_norm")
    spec.decoder.projection.bias = tensors[network.BIAS]
    return spec


def t5(base: network.Network) -> Any:
    config, tensors = base.config, base.tensors
    kind = config.get("feed_forward_proj", "gated-gelu" if config["model_type"] == "mt5" else "relu")
    spec = specs().TransformerSpec.from_config(
        (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
        config["num_heads"],
        activation=specs().Activation[ACTIVATIONS["gelu_new" if kind == "gated-gelu" else kind.removeprefix("gated-")]],
        ffn_glu=kind.startswith("gated-"),
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.config.layer_norm_epsilon = config.get("layer_norm_epsilon", 1e-6)
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        fill_norm(stack.layer_norm, tensors, side + ".final_layer_norm")
        distances = tensors[side + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for i, layer in enumerate(stack.layer):
            fill_t5_block(layer, tensors, f"{side}.block.{i}.layer.")
            layer.self_attention.relative_attention_bias = distances
            farthest = config.get("relative_attention_max_distance", 128)
            layer.self_attention.relative_attention_max_distance = np.int32(farthest)
    if base.scales_output:
        spec.decoder.scale_outputs = config["d_model"] ** -0.5
    return spec


def fill_t5_block(layer: Any, tensors: checkpoint.Tensors, at: str) -> None:
    for i, attention in enumerate(attentions(layer)):
        layers = [f"{at}{i}.{('SelfAttention', 'EncDecAttention')[i]}.{part}" for part in "qkvo"]
        fill_attention(attention, tensors, layers, f"{at}{i}.layer_norm")
        attention.queries_scale = 1.0
    at += f"{len(attentions(layer))}."
    gated = hasattr(layer.ffn, "linear_0_noact")
    for own, name in ({"linear_0": "wi_0", "linear_0_noact": "wi_1"} if gated else {"linear_0": "wi"}).items():
        fill(getattr(layer.ffn, own), tensors, f"{at}DenseReluDense.{name}")
    fill(layer.ffn.linear_1, tensors, at + "DenseReluDense.wo")
    fill_norm(layer.ffn.layer_norm, tensors, at + "layer_norm")


def translator(base: network.Network) -> Any:
    """Return a translator whose tokens are their numbers, written out. It takes the network's tensors away."""
    spec = marian(base) if base.marian else t5(base)
    spec.encoder.embeddings[0].weight = base.tensors[base.embeddings("encoder")]
    spec.decoder.embeddings.weight = base.tensors[base.embeddings("decoder")]
    spec.decoder.projection.weight = base.tensors[network.OUTPUT]
    base.tensors.clear()
    spec.register_source_vocabulary([str(i) for i in range(len(spec.encoder.embeddings[0].weight))])
    spec.register_target_vocabulary([str(i) for i in range(len(spec.decoder.embeddings.weight))])
    spec.config.unk_token, spec.config.eos_token = str(base.words.target.unknown), str(base.words.target.end)
    spec.config.bos_token = spec.config.decoder_start_token = str(base.start)
    spec.validate()
    device, precision = ("cuda", "float32") if machine.has_gpu() else ("cpu", "int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        del spec
        return ctranslate2.Translator(folder, device, compute_type=precision, intra_threads=machine.threads())

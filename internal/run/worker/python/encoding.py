"""Sums of an encoder's last layer, sentence by sentence, from which the mean of any document follows."""

import base64
import functools
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import ctranslate2
import numpy as np
import tokenizers

import checkpoint
import conversion
import machine
import models

LONGEST_WINDOW = 512
BATCH_TOKENS = 512  # few enough for the activations to stay in the processor's cache
GPU_BATCH_TOKENS = 16384
# DistilBERT's names for the parts of a layer, and BERT's.
RENAMED = {
    "transformer.layer": "encoder.layer",
    "attention.q_lin": "attention.self.query",
    "attention.k_lin": "attention.self.key",
    "attention.v_lin": "attention.self.value",
    "attention.out_lin": "attention.output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    "LayerNorm.gamma": "LayerNorm.weight",
    "LayerNorm.beta": "LayerNorm.bias",
}


@dataclass(frozen=True)
class Loaded:
    encoder: Any
    tokenizer: Any
    window: int  # in tokens, without the two that open and close it
    width: int


@dataclass(frozen=True)
class Window:
    tokens: list[int]
    sentences: checkpoint.Array  # each token's, by its number in the request


def read_tensors(model: models.Model) -> checkpoint.Tensors:
    """Return the tensors under the names of a bare BERT."""
    tensors = {}
    for name, tensor in checkpoint.read(model).items():
        name = re.sub(r"^(bert|distilbert|roberta)\.", "", name)
        for old, new in RENAMED.items():
            name = name.replace(old, new)
        tensors[name] = tensor
    return tensors


def read_tokenizer(model: models.Model) -> Any:
    path = model.file(*models.TOKENIZERS)
    if path.suffix == ".txt":
        settings = model.json("tokenizer_config.json")
        lowercase, strip_accents = settings.get("do_lower_case", True), settings.get("strip_accents")
        return tokenizers.BertWordPieceTokenizer(str(path), lowercase=lowercase, strip_accents=strip_accents)
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def position_vectors(config: models.Config, tensors: checkpoint.Tensors) -> checkpoint.Array:
    """Return them with the vector of the first segment added, since every token is in that."""
    positions = tensors["embeddings.position_embeddings.weight"]
    if config["model_type"] in models.ROBERTAS:
        positions = positions[config.get("pad_token_id", 1) + 1 :]
    segments = tensors.get("embeddings.token_type_embeddings.weight")
    return positions[:LONGEST_WINDOW] + (0 if segments is None else segments[0])


def specification(config: models.Config, tensors: checkpoint.Tensors) -> Any:
    specs = conversion.specs()
    stack = specs.TransformerEncoderSpec(
        config.get("n_layers") or config["num_hidden_layers"],
        config.get("n_heads") or config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[conversion.ACTIVATIONS[config.get("activation") or config["hidden_act"]]],
        layernorm_embedding=True,
    )
    stack.scale_embeddings = False
    stack.embeddings[0].weight = tensors["embeddings.word_embeddings.weight"]
    stack.position_encodings.encodings = position_vectors(config, tensors)
    conversion.fill_norm(stack.layernorm_embedding, tensors, "embeddings.LayerNorm")
    for i, layer in enumerate(stack.layer):
        at = f"encoder.layer.{i}."
        parts = [f"{at}attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
        conversion.fill_attention(layer.self_attention, tensors, parts, at + "attention.output.LayerNorm")
        conversion.fill(layer.ffn.linear_0, tensors, at + "intermediate.dense")
        conversion.fill(layer.ffn.linear_1, tensors, at + "output.dense")
        conversion.fill_norm(layer.ffn.layer_norm, tensors, at + "output.LayerNorm")
    spec = specs.TransformerEncoderModelSpec(stack)
    spec.register_vocabulary([str(i) for i in range(len(stack.embeddings[0].weight))])
    spec.config.unk_token = spec.config.bos_token = spec.config.eos_token = "0"
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    spec.validate()
    return spec


@functools.lru_cache(maxsize=1)
def load(model: models.Model) -> Loaded:
    with models.loading(model), tempfile.TemporaryDirectory() as folder:
        spec = specification(models.encoder_config(model), read_tensors(model))
        positions, width = spec.encoder.position_encodings.encodings.shape
        spec.save(folder)
        del spec
        # A GPU rounds to 8 bits too. A classifier could otherwise tell which machine had encoded a text.
        device = "cuda" if machine.has_gpu() else "cpu"
        encoder = ctranslate2.Encoder(folder, device, compute_type="int8_float32", intra_threads=machine.threads())
        return Loaded(encoder, read_tokenizer(model), positions - 2, width)


def windows(loaded: Loaded, passage: list[str], first: int) -> Iterator[Window]:
    """Cut a passage at the last sentence end that fits, or within a sentence that is too long."""
    encoding = loaded.tokenizer.encode(" ".join(passage))
    opening, *tokens, closing = encoding.ids
    ends = np.cumsum([len(sentence) + 1 for sentence in passage])
    sentences = first + np.searchsorted(ends, [end for _, end in encoding.offsets[1:-1]], side="right")
    start = 0
    while start < len(tokens):
        end = min(start + loaded.window, len(tokens))
        if end < len(tokens) and sentences[end] > sentences[start]:
            end = int(np.searchsorted(sentences, sentences[end]))
        yield Window([opening, *tokens[start:end], closing], np.pad(sentences[start:end], 1, mode="edge"))
        start = end


def last_layer(loaded: Loaded, rows: list[list[int]]) -> checkpoint.Array:
    states = loaded.encoder.forward_batch(rows).last_hidden_state
    return np.array(states if states.device == "cpu" else states.to_device(ctranslate2.Device.cpu))


def encode(model: models.Model, request: dict[str, Any]) -> dict[str, Any]:
    loaded = load(model)
    pieces: list[Window] = []
    count = 0
    for passage in request["passages"]:
        pieces += windows(loaded, passage, count)
        count += len(passage)
    sums, tokens = np.zeros((count, loaded.width), "<f4"), np.zeros(count, int)
    rows = [piece.tokens for piece in pieces]
    for batch in conversion.batches(rows, GPU_BATCH_TOKENS if machine.has_gpu() else BATCH_TOKENS):
        for i, states in zip(batch, last_layer(loaded, [rows[i] for i in batch]), strict=True):
            sentences, starts, sizes = np.unique(pieces[i].sentences, return_index=True, return_counts=True)
            sums[sentences] += np.add.reduceat(states[: len(rows[i])], starts)
            tokens[sentences] += sizes
    return {"width": loaded.width, "tokens": tokens.tolist(), "sums": base64.b64encode(sums.tobytes()).decode()}

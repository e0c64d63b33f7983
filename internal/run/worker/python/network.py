"""A model's weights, in one shape whatever its checkpoint left out or shared."""

from dataclasses import dataclass

import numpy as np

import checkpoint
import models
import vocabulary

OUTPUT, BIAS = "lm_head.weight", "final_logits_bias"


@dataclass
class Network:
    config: models.Config
    tensors: checkpoint.Tensors
    words: vocabulary.Vocabulary

    @property
    def marian(self) -> bool:
        return models.is_marian(self.config)

    @property
    def root(self) -> str:
        return "model." if self.marian else ""

    def embeddings(self, side: str) -> str:
        """Name the tensor that holds the tokens of the encoder or the decoder."""
        return f"{self.root}{side}.embed_tokens.weight"

    @property
    def start(self) -> int:
        start = self.config.get("decoder_start_token_id")
        return int(self.config.get("pad_token_id", 0) if start is None else start)

    @property
    def scales_output(self) -> bool:
        """The first T5s shrink the decoder's output, since its last layer is the embedding."""
        tied = self.config.get("tie_word_embeddings") is not False
        return self.config["model_type"] == "t5" and bool(self.config.get("scale_decoder_outputs", tied))

    def add_characters(self, characters: list[str]) -> None:
        """Give the target side new tokens. Each starts as <unk>, which is what the model has seen in their place."""
        target = self.words.target
        target.extend(characters, len(self.tensors[OUTPUT]))
        for name in self.tensors.keys() & {self.embeddings("decoder"), OUTPUT, BIAS} if characters else ():
            rows = self.tensors[name]
            self.tensors[name] = np.concatenate([rows, rows[[target.unknown] * len(characters)]])


def sinusoids(positions: int, width: int) -> checkpoint.Array:
    angles = np.arange(positions)[:, None] / 10000 ** (np.arange(0, width, 2) / width)
    return np.concatenate([np.sin(angles), np.cos(angles)], axis=1).astype(np.float32)


def load(model: models.Model) -> Network:
    """Load the base model."""
    network = Network(model.config(), checkpoint.read(model), vocabulary.Vocabulary(model))
    tensors = network.tensors
    names = ["shared.weight", "model.shared.weight", network.embeddings("decoder"), OUTPUT]
    shared = tensors[next((name for name in names if name in tensors), OUTPUT)]
    for name in (network.embeddings("encoder"), network.embeddings("decoder"), OUTPUT):
        tensors.setdefault(name, shared)
    if network.marian:
        tensors[BIAS] = tensors.get(BIAS, np.zeros(len(tensors[OUTPUT]), np.float32)).reshape(-1)
        for side in ("encoder", "decoder"):
            tensors[f"model.{side}.embed_positions.weight"] = sinusoids(network.words.limit, network.config["d_model"])
    return network

"""Finding, identifying and loading Marian and T5 models."""

import functools
import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers
from transformers.modeling_outputs import Seq2SeqLMOutput

import adapter

DEVICE = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
MODEL_FILES = {".json", ".safetensors", ".bin", ".spm", ".model"}


class Refusal(Exception):
    """A fault in the request, worded for the user."""


@dataclass(frozen=True)
class Model:
    """The `model` object of a request."""

    name: str
    source: str
    target: str
    revision: str = ""
    prefix: str = ""
    adapted: str = ""


@dataclass(frozen=True)
class Loaded:
    network: Any
    tokenizer: Any
    prefix: str
    limit: int  # the most tokens that the model reads or writes at once

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer(self.prefix + text, verbose=False).input_ids)

    def padded(self, rows: list[list[int]], filler: int) -> torch.Tensor:
        width = max(map(len, rows))
        return torch.tensor([row + [filler] * (width - len(row)) for row in rows], device=DEVICE)

    def inputs(self, rows: list[list[int]]) -> dict[str, torch.Tensor]:
        return {
            "input_ids": self.padded(rows, self.tokenizer.pad_token_id),
            "attention_mask": self.padded([[1] * len(row) for row in rows], 0),
        }


def libraries() -> str:
    if "cache" not in Seq2SeqLMOutput.__annotations__:
        raise Refusal(
            f"transformers {transformers.__version__} is too old: install 5.27 or later, "
            "or unset ISOGLOSS_PYTHON to have it installed"
        )
    return f"torch {torch.__version__}, transformers {transformers.__version__}"


def hardware() -> str:
    """Name what can change the order of a sum."""
    if DEVICE == "cuda":
        return torch.cuda.get_device_name()
    return f"{DEVICE} {torch.backends.cpu.get_cpu_capability()} {torch.get_num_threads()}"


def configuration_file(model: Model) -> Path:
    if Path(model.name).is_dir():
        path = Path(model.name, "config.json")
        if not path.is_file():
            raise Refusal(f"the folder {model.name} has no config.json: name a folder that save_pretrained wrote")
        return path
    try:
        return Path(huggingface_hub.hf_hub_download(model.name, "config.json", revision=model.revision or None))
    except Exception as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise Refusal(
            f"the model {model.name} is no folder and could not be fetched from Hugging Face ({cause}): "
            "check the name and the connection, or name a folder that holds the model"
        ) from error


def revision(model: Model) -> str:
    """Return the hub's commit, or for a folder a hash of its files."""
    folder = configuration_file(model).parent
    if not Path(model.name).is_dir():
        return folder.name
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.iterdir() if path.suffix in MODEL_FILES):
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return "sha256:" + digest.hexdigest()


def prefix(model: Model) -> str:
    """Return the text that tells the model its task, refusing languages that it does not know."""
    try:
        config = json.loads(configuration_file(model).read_bytes())
    except ValueError as error:
        raise Refusal(f"config.json of {model.name} is damaged ({error}): fetch the model again") from error
    family = config.get("model_type")
    if family not in ("marian", "t5", "mt5"):
        raise Refusal(f"{model.name} is a {family} model: the built-in engine runs Marian and T5 models")
    if model.prefix or family == "marian":
        return model.prefix
    tasks = config.get("task_specific_params") or {}
    source, target = (re.split("[-_]", tag.lower())[0] for tag in (model.source, model.target))
    if task := tasks.get(f"translation_{source}_to_{target}"):
        return str(task["prefix"])
    known = [name.removeprefix("translation_").replace("_", " ") for name in tasks if name.startswith("translation_")]
    raise Refusal(
        f"{model.name} does not say how to translate {source or '?'} to {target or '?'} (it lists: "
        f"{', '.join(known) or 'nothing'}): choose other languages or another model, or give its prefix"
    )


def load(model: Model) -> Loaded:
    """Load the base model, frozen and without dropout."""
    options: dict[str, Any] = {"trust_remote_code": False}
    if not Path(model.name).is_dir():
        options["revision"] = model.revision or None
    auto: Any = transformers
    try:
        network = auto.AutoModelForSeq2SeqLM.from_pretrained(model.name, dtype=torch.float32, **options)
        tokenizer = auto.AutoTokenizer.from_pretrained(model.name, **options)
    except Exception as error:
        raise Refusal(f"the model {model.name} could not be loaded: {error}") from error
    if DEVICE == "cuda":
        torch.use_deterministic_algorithms(True, warn_only=True)
    limit = min(512, getattr(network.config, "max_position_embeddings", 512))
    return Loaded(network.to(DEVICE).eval().requires_grad_(False), tokenizer, prefix(model), limit)


@functools.lru_cache(maxsize=1)
def load_merged(model: Model) -> Loaded:
    """Load a model for translating. Its adapter is folded in and costs no time."""
    loaded = load(model)
    if model.adapted:
        adapter.merge(loaded.network, adapter.read(model.adapted))
    return loaded

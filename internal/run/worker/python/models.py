"""Finding and identifying models, on Hugging Face or in a folder."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MODEL_FILES = {".json", ".safetensors", ".bin", ".spm", ".model"}
WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json")
TOKENIZERS = ("tokenizer.json", "vocab.txt")
ROBERTAS = ("roberta", "xlm-roberta", "camembert")
ENCODERS = ("bert", "distilbert", *ROBERTAS)
Config = dict[str, Any]


class Refusal(Exception):
    """A fault in the request, worded for the user."""


@dataclass(frozen=True)
class Model:
    """The `model` object of a request."""

    name: str
    source: str = ""
    target: str = ""
    revision: str = ""
    prefix: str = ""
    adapted: str = ""

    def file(self, *names: str) -> Path:
        """Return the first of these files that the model has, fetching it if need be."""
        if Path(self.name).is_dir():
            for path in (Path(self.name, name) for name in names):
                if path.is_file():
                    return path
            raise Refusal(f"the folder {self.name} has no {' or '.join(names)}: name one that save_pretrained wrote")
        import huggingface_hub

        failures: list[tuple[str, Exception]] = []
        for name in names:
            try:
                return Path(huggingface_hub.hf_hub_download(self.name, name, revision=self.revision or None))
            except Exception as error:
                failures.append((name, error))
        # A model has only one of the files, so that the others are absent says nothing.
        absent = huggingface_hub.errors.RemoteEntryNotFoundError
        refused = (failure for failure in failures if not isinstance(failure[1], absent))
        name, failure = next(refused, (" or ".join(names), failures[0][1]))
        cause = str(failure.__cause__ or failure).strip().partition("\n")[0]
        raise Refusal(
            f"the model {self.name} is no folder, and its {name} could not be fetched from Hugging Face ({cause}): "
            "check the name, the connection and HF_TOKEN, choose another model, or name a folder that holds one"
        )

    def json(self, name: str) -> Config:
        try:
            return dict(json.loads(self.file(name).read_bytes()))
        except (ValueError, TypeError) as error:
            raise Refusal(f"{name} of {self.name} is damaged ({error}): fetch the model again") from error

    def config(self) -> Config:
        config = self.json("config.json")
        if (family := config.get("model_type")) not in ("marian", "t5", "mt5"):
            raise Refusal(f"{self.name} is a {family} model: the built-in engine runs Marian and T5 models")
        return config


@contextlib.contextmanager
def loading(model: Model) -> Iterator[None]:
    """Turn whatever damaged files raise into an answer."""
    try:
        yield
    except (Refusal, ImportError, MemoryError):
        raise
    except Exception as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise Refusal(f"the model {model.name} could not be loaded: {cause}") from error


def is_marian(config: Config) -> bool:
    return bool(config["model_type"] == "marian")


def encoder_config(model: Model) -> Config:
    config = model.json("config.json")
    if config.get("model_type") not in ENCODERS or config.get("position_embedding_type", "absolute") != "absolute":
        raise Refusal(
            f"{model.name} is a {config.get('model_type')} model, and an encoder must be one of {', '.join(ENCODERS)} "
            "with absolute positions: choose another, or compute its vectors elsewhere and bring them as a `table`"
        )
    return config


def revision(model: Model) -> str:
    """Return the hub's commit, or for a folder a hash of its files."""
    folder = model.file("config.json").parent
    if not Path(model.name).is_dir():
        return folder.name
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.iterdir() if path.suffix in MODEL_FILES):
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return "sha256:" + digest.hexdigest()


def targets(model: Model) -> list[str]:
    """Return the tokens, such as >>fra<<, by which a Marian model is told what to translate into."""
    if not is_marian(model.config()):
        return []
    return sorted(token for token in model.json("vocab.json") if re.fullmatch(r">>[\w-]+<<", token))


def prefix(model: Model) -> str:
    """Return the text that tells the model its task, refusing languages that it does not know."""
    config = model.config()
    if model.prefix or is_marian(config):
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

"""Tags, lemmas, morphology, dependencies and entities from a spaCy pipeline."""

import functools
import importlib.metadata
import json
import sys
from pathlib import Path
from typing import Any

import models


def folder(model: models.Model) -> Path:
    """Find a pipeline without importing its package, so that a spec cannot have code run by naming it."""
    if Path(model.name).is_absolute():
        root = Path(model.name)
    elif installed := importlib.metadata.entry_points(group="spacy_models", name=model.name):
        root = Path(str(importlib.metadata.distribution(next(iter(installed)).name).locate_file(model.name)))
    else:
        raise models.Refusal(
            f"the spaCy pipeline {model.name} is no folder and is not installed: run "
            f"`{sys.executable} -m spacy download {model.name}`, or choose another at https://spacy.io/models"
        )
    for config in (root / "config.cfg", *root.glob("*/config.cfg")):
        if config.is_file():
            return config.parent
    raise models.Refusal(f"the folder {root} has no config.cfg: name one that spaCy's to_disk wrote")


def describe(model: models.Model) -> dict[str, Any]:
    engine = "spaCy " + importlib.metadata.version("spacy")
    with models.loading(model):
        meta = json.loads((folder(model) / "meta.json").read_bytes())
        return {"engine": engine, "revision": meta["version"], "language": meta["lang"]}


@functools.lru_cache(maxsize=1)
def load(model: models.Model) -> Any:
    import spacy

    with models.loading(model):
        return spacy.load(folder(model))


def annotations(doc: Any) -> dict[str, Any]:
    """Give the columns of CoNLL-U that the pipeline fills."""
    columns: dict[str, Any] = {
        "tokens": [token.text for token in doc],
        "upos": [token.pos_ or "X" for token in doc],
        "entities": [token.ent_type_ for token in doc],
        "lemmas": [token.lemma_ if token.lemma_ and not token.is_punct else token.text for token in doc],
        "morphology": [str(token.morph) for token in doc],
    }
    if doc.has_annotation("DEP"):
        columns["heads"] = [0 if token.head == token else token.head.i + 1 for token in doc]
        columns["relations"] = ["root" if token.head == token else token.dep_ for token in doc]
    return columns


def tag(model: models.Model, request: dict[str, Any]) -> dict[str, Any]:
    pipeline = load(model)
    sentences = [" ".join(sentence.split()) for passage in request["passages"] for sentence in passage]
    for sentence in sentences:
        if len(sentence) > pipeline.max_length:
            raise models.Refusal(
                f"the sentence that starts {sentence[:40]!r} has {len(sentence)} characters, and spaCy takes "
                f"{pipeline.max_length}: put punctuation or blank lines into the text"
            )
    return {"sentences": [annotations(doc) for doc in pipeline.pipe(sentences, batch_size=128)]}

"""The 24 English regression cells of Table 2 in scikit-learn, counting each view of the corpus once."""

import itertools
import json
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

Rows = NDArray[np.intp]
Sparse = Any

documents = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
labels = np.array([document["label"] for document in documents])
tested = np.array([document["test"] for document in documents])


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def count(texts: Iterator[str], longest: int, wanted: list[str] | None = None) -> tuple[Sparse, dict[str, int]]:
    vectorizer = CountVectorizer(lowercase=False, token_pattern=r"\w+", ngram_range=(1, longest), vocabulary=wanted)
    return vectorizer.fit_transform(texts), vectorizer.vocabulary_


def entries(name: str) -> set[str]:
    return {line.strip() for line in Path(sys.argv[2], name).read_text().splitlines()} - {""}


def feature_sets() -> Iterator[tuple[str, Sparse, int | None]]:
    """Yield a name, its counts, and how many of the most frequent columns a sample takes."""
    lists = {"function-words": entries("function_words_en"), "pronouns": entries("pronouns_en")}
    listed = sorted(set.union(*lists.values()))
    longest = max(len(entry.split()) for entry in listed)
    counts, columns = count((unaccented(d["text"].lower()) for d in documents), longest, listed)
    for name, words in lists.items():
        yield name, counts[:, sorted(columns[word] for word in words)], None
    counts, columns = count((d["tags"] for d in documents), 5)
    yield "pos", counts, 2000
    for language in ("en", "fr"):
        chosen = {entry.upper() for entry in entries(f"selected_pos_ngrams_{language}")} & columns.keys()
        yield f"pos100-{language}", counts[:, sorted(columns[entry] for entry in chosen)], None
    del counts, columns
    yield "words", count((unaccented(d["masked"]) for d in documents), 5)[0], 300


def windows(classes: tuple[str, ...]) -> Iterator[Rows]:
    members = [np.flatnonzero((labels == label) & ~tested) for label in classes]
    size = min(map(len, members))
    cuts = [[rows[start : start + size] for start in range(0, len(rows) - size + 11, size)] for rows in members]
    return map(np.concatenate, itertools.product(*cuts))


def log_entropy(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    p = counts / (1 + counts.sum(axis=0))
    return np.asarray((1 + (p * np.log1p(p)).sum(axis=0) / np.log(len(counts))) * np.log1p(counts))


def score(counts: Sparse, top: int | None, train: Rows, test: Rows) -> float:
    sample = counts[np.concatenate([train, test])]
    totals = np.asarray(sample.sum(axis=0)).ravel()
    floor = np.partition(totals, -top)[-top] if top else 1
    frequent = np.flatnonzero(totals >= max(floor, 1))
    columns = frequent[np.argsort(-totals[frequent], kind="stable")[:top]]
    x = log_entropy(sample[:, columns].toarray().astype(np.float64))
    model = OneVsRestClassifier(LogisticRegression(solver="liblinear")).fit(x[: len(train)], labels[train])
    return float(f1_score(labels[test], model.predict(x[len(train) :]), average="weighted"))


values = {}
for features, matrix, most in feature_sets():
    for size in (2, 3):
        for compared in itertools.combinations(sorted(set(labels)), size):
            held_out = np.flatnonzero(np.isin(labels, compared) & tested)
            scores = [score(matrix, most, window, held_out) for window in windows(compared)]
            values[f"{features} {'+'.join(compared)}"] = np.mean(scores)
json.dump({"values": values}, sys.stdout)

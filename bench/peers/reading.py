"""What the peers share.

Their first arguments are a table, words or chars, the longest n-gram and how many are taken.
"""

import csv
import sys
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.utils.class_weight import compute_sample_weight


def cut(text: str, size: int) -> list[str]:
    words = text.split()
    return [" ".join(words[at : at + size]) for at in range(0, max(1, len(words) - size + 1), size)]


def rows() -> list[dict[str, str]]:
    csv.field_size_limit(1 << 30)
    with open(sys.argv[1], newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def documents(*numbers: str) -> tuple[list[str], Any, Any]:
    """Returns texts, class numbers or the named columns, and groups or None. Books are cut into 2,000 words."""
    found = rows()
    grouped = bool(found[0].get("book"))
    if grouped:
        found = [row | {"text": text} for row in found for text in cut(row["text"], 2000)]
    labels = np.unique([row["label"] for row in found], return_inverse=True)[1]
    if numbers:
        labels = np.array([[float(row[name]) for name in numbers] for row in found])
    return [row["text"] for row in found], labels, [row["book"] for row in found] if grouped else None


def folds(labels: Any, groups: Any, count: int = 10) -> list[tuple[Any, Any]]:
    if groups:
        return list(StratifiedGroupKFold(count, shuffle=True, random_state=1).split(labels, labels, groups))
    return list(StratifiedKFold(count, shuffle=True, random_state=1).split(labels, labels))


def count(texts: list[str]) -> Any:
    lengths = (1, int(sys.argv[3]))
    if sys.argv[2] == "chars":
        return CountVectorizer(analyzer="char", ngram_range=lengths).fit_transform(texts)
    return CountVectorizer(token_pattern=r"\w+", ngram_range=lengths).fit_transform(texts)


def frequent(counts: Any) -> Any:
    """Returns the columns that are taken, the most frequent first."""
    totals = np.asarray(counts.sum(axis=0)).ravel()
    return np.argsort(-totals, kind="stable")[: min(int(sys.argv[4]), np.count_nonzero(totals))]


def regress(counts: Any, labels: Any, train: Any, test: Any) -> Any:
    """Returns the test rows' scores by tf-idf and logistic regression."""
    training = counts[train]
    columns, weighting = np.sort(frequent(training)), TfidfTransformer()
    x, held = weighting.fit_transform(training[:, columns]), weighting.transform(counts[test][:, columns])
    weights, classes = compute_sample_weight("balanced", labels[train]), labels.max() + 1
    scores = np.full((len(test), classes), 0.0 if classes == 2 else -1e9)
    for label in np.unique(labels[train])[1 if classes == 2 else 0 :]:
        model = LogisticRegression(solver="liblinear").fit(x, labels[train] == label, weights)
        scores[:, label] = model.decision_function(held)
    return scores

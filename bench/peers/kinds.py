"""The core of four kinds in scikit-learn and SciPy, without their checks, intervals, figures and reports.

The last arguments are the kind and a disputed text.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import reading
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.feature_selection import chi2
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import StandardScaler, normalize


def keyness() -> None:
    texts, labels, _ = reading.documents()
    counts = reading.count(texts)
    counts = counts[:, reading.frequent(counts)]
    for label in range(1 if labels.max() == 1 else 0, labels.max() + 1):
        chi2(counts, labels == label)


def cluster() -> None:
    """Ten trees and a map. A leaf is a book, one of many classes, or 10,000 words of one of two."""
    joined = defaultdict(list)
    for row in reading.rows():
        joined[row["book"] or row["label"]].append(row["text"])
    leaves = [" ".join(texts) for texts in joined.values()]
    if len(leaves) == 2:
        leaves = [sample for text in leaves for sample in reading.cut(text, 10_000)]
    counts = reading.count(leaves)
    z = StandardScaler().fit_transform(normalize(counts, "l1")[:, reading.frequent(counts)[:10_000]].toarray())
    for tenths in range(1, 11):
        linkage(pdist(z[:, : z.shape[1] * tenths // 10], "cosine"), "ward")
    PCA(2).fit_transform(z)


def delta(counts: Any, labels: Any, train: Any, test: Any) -> Any:
    """Cosines of z-scores to each class's mean. The scaling keeps the matrix sparse."""
    rates = normalize(counts, "l1")[:, reading.frequent(counts[train])]
    rates = StandardScaler(with_mean=False).fit(rates[train]).transform(rates)
    mean = np.asarray(rates[train].mean(axis=0))
    members = [train[labels[train] == label] for label in np.unique(labels[train])]
    means = np.vstack([np.asarray(rates[rows].mean(axis=0)) for rows in members])
    return cosine_similarity(rates[test[:1500]].toarray() - mean, means - mean)


def attribute(fit: Any) -> None:
    """Five fits for the held-out scores that probabilities need, and one for the disputed text."""
    texts, labels, groups = reading.documents()
    counts = reading.count([*texts, Path(sys.argv[6]).read_text(encoding="utf-8")])
    for train, test in [*reading.folds(labels, groups, 5), (np.arange(len(texts)), np.array([len(texts)]))]:
        fit(counts, labels, train, test)


if sys.argv[5] in ("predict", "attribute"):
    attribute(delta if sys.argv[5] == "attribute" else reading.regress)
else:
    {"keyness": keyness, "cluster": cluster}[sys.argv[5]]()

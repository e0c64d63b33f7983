"""The core of the kinds in scikit-learn and SciPy, without their checks, intervals, figures and reports.

The last arguments are the kind and a disputed text.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import reading
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import chi2, f_regression
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.metrics.pairwise import cosine_similarity, haversine_distances
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import StandardScaler, normalize


def keyness() -> None:
    texts, labels, _ = reading.documents()
    counts = reading.count(texts)
    counts = counts[:, reading.frequent(counts)]
    for label in range(1 if labels.max() == 1 else 0, labels.max() + 1):
        chi2(counts, labels == label)


def cluster() -> None:
    """Ten trees and a map. A leaf is one of up to 1,000 texts or of many classes, or 10,000 words of one of two."""
    joined, rows = defaultdict(list), reading.rows()
    for number, row in enumerate(rows):
        joined[str(number) if len(rows) <= 1000 else row["label"]].append(row["text"])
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


def folds(count: int, groups: Any) -> Any:
    if groups:
        return GroupKFold(10).split(groups, groups=groups)
    return KFold(10, shuffle=True, random_state=1).split(range(count))


def regress() -> None:
    """Ten folds. The penalty is chosen by leave-one-out for few rows, and on three folds of seven values for many."""
    texts, numbers, groups = reading.documents("number")
    counts = reading.count(texts)
    for train, test in folds(len(texts), groups):
        columns = np.sort(reading.frequent(counts[train]))
        roots = normalize(counts[:, columns], norm="l1").sqrt()
        ridge = GridSearchCV(Ridge(), {"alpha": np.logspace(-2, 4, 7)}, cv=KFold(3, shuffle=True, random_state=1))
        if len(train) < max(len(columns), 5000):
            ridge = RidgeCV(alphas=np.logspace(-2, 4, 13))
        values = StandardScaler(with_mean=False).fit(roots[train]).transform(roots) / np.sqrt(len(columns))
        if len(train) < 5000 and len(columns) < 5000:
            values = values.toarray()
        ridge.fit(values[train], numbers[train, 0]).predict(values[test])


def trend() -> None:
    texts, numbers, _ = reading.documents("number")
    counts = reading.count(texts)
    f_regression(normalize(counts, "l1")[:, reading.frequent(counts)], numbers[:, 0])


def locate() -> None:
    """Ten folds of ridge regression on the closeness to up to 50 centres."""
    texts, degrees, groups = reading.documents("latitude", "longitude")
    counts, places = reading.count(texts), np.radians(degrees)
    distinct = np.unique(places, axis=0)
    centres = KMeans(min(50, len(distinct)), n_init=1, random_state=1).fit(distinct).cluster_centers_
    closeness = np.exp(-haversine_distances(places, centres) / (0.3 * haversine_distances(centres).mean()))
    for train, test in folds(len(texts), groups):
        values = counts[:, np.sort(reading.frequent(counts[train]))].astype(np.float32)
        values = TfidfTransformer(sublinear_tf=True).fit(values[train]).transform(values)
        Ridge().fit(values[train], closeness[train]).predict(values[test]).argmax(axis=1)


def regional() -> None:
    """Moran's I of the places' rates, under 199 permutations of the texts and of the places; Ward's regions."""
    rows = reading.rows()
    degrees = [[float(row["latitude"]), float(row["longitude"])] for row in rows]
    places, at = np.unique(degrees, axis=0, return_inverse=True)
    counts = reading.count([row["text"] for row in rows])
    counts = counts[:, reading.frequent(counts)].astype(np.float32)
    near, random = kneighbors_graph(np.radians(places), 6, metric="haversine"), np.random.default_rng(1)

    def rates(at: Any) -> Any:
        members = csr_array((np.ones(len(at), np.float32), (at, np.arange(len(at)))))
        return normalize((members @ counts).toarray(), "l1")

    def moran(values: Any) -> Any:
        z = values - values.mean(axis=0)
        return (z * (near @ z)).sum(axis=0) / ((z * z).sum(axis=0) + 1e-30)

    observed = rates(at)
    for _ in range(199):
        moran(rates(random.permutation(at)))
        moran(random.permutation(observed))
    linkage(pdist(observed), "ward")
    PCA(3).fit_transform(observed)


if sys.argv[5] in ("predict", "attribute"):
    attribute(delta if sys.argv[5] == "attribute" else reading.regress)
else:
    kinds = {kind.__name__: kind for kind in (keyness, cluster, regress, trend, locate)} | {"map": regional}
    kinds[sys.argv[5]]()

"""Ridge regression on the closeness to 50 centres, in scikit-learn.

The argument is the folder of the Swiss German posts.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import haversine_distances

RADIUS = 6371.0088


def read(name: str) -> list[list[str]]:
    text = Path(sys.argv[1], name).read_text(encoding="utf-8")
    return [line.split("\t", 2) for line in text.rstrip("\n").split("\n")]


test = read("2021-test_gold.txt")
tested = {row[2] for row in test}
known = {row[2]: row for name in ("2020-dev.txt", "2020-test_gold.txt", "2021-dev.txt") for row in read(name)}
train = [row for text, row in known.items() if text not in tested]
places, truth = (np.radians([[float(row[0]), float(row[1])] for row in rows]) for rows in (train, test))

counter = TfidfVectorizer(analyzer="char", ngram_range=(2, 6), sublinear_tf=True, min_df=2, dtype=np.float32)
centres = KMeans(50, n_init=1, random_state=1).fit(places).cluster_centers_
closeness = np.exp(-haversine_distances(places, centres) / (0.3 * haversine_distances(centres).mean()))
model = Ridge().fit(counter.fit_transform([row[2] for row in train]), closeness)
closest = model.predict(counter.transform([row[2] for row in test])).argmax(axis=1)
errors = RADIUS * haversine_distances(truth, centres)[np.arange(len(test)), closest]
print(json.dumps({"values": {"median-km": float(np.median(errors)), "mean-km": float(errors.mean())}}))

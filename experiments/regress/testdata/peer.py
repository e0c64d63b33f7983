"""Print scikit-learn's ridge predictions for test.csv, from root z-scores of the words of train.csv."""

import csv
import json

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler, normalize


def read(name: str) -> tuple[list[str], list[float]]:
    with open(name, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [float(row["year"]) for row in rows]


(train, years), (test, _) = read("train.csv"), read("test.csv")
counter = CountVectorizer().fit(train)
known, new = (np.sqrt(normalize(counter.transform(texts), norm="l1").toarray()) for texts in (train, test))
scaler, root = StandardScaler().fit(known), np.sqrt(known.shape[1])
ridge = Ridge(alpha=0.5).fit(scaler.transform(known) / root, years)
print(json.dumps(ridge.predict(scaler.transform(new) / root).tolist()))

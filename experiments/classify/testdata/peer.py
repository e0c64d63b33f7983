"""What scikit-learn makes of the tables in the current folder, for sklearn_test.go.

Its argument is our results tree, whose predictions of several labels it scores.
"""

import csv
import gzip
import json
import sys
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import FeatureUnion
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

Array = Any


def read(*names: str) -> tuple[Array, Array]:
    rows = []
    for name in names:
        with open(f"{name}.csv", newline="", encoding="utf-8") as file:
            rows += list(csv.DictReader(file))
    return np.array([row["text"] for row in rows]), np.array([row["label"] for row in rows])


def one_against_rest(model: Any, x: Array, has: Array, held: Array, weights: list[Array]) -> Array:
    return np.array(
        [model.fit(x, column, each).decision_function(held) for column, each in zip(has.T, weights, strict=True)]
    ).T


def bayes(vectorizer: Any, texts: Array, labels: Array, held: Array, alpha: float) -> Array:
    model = MultinomialNB(alpha=alpha).fit(
        vectorizer.fit_transform(texts), labels, compute_sample_weight("balanced", labels)
    )
    return model.predict_joint_log_proba(vectorizer.transform(held))


def self_trained(texts: Array, labels: Array, held: Array) -> Array:
    scores = bayes(CountVectorizer(), texts, labels, held, 0.5)
    for step in range(1, 21):
        ranked, predicted = np.sort(scores, axis=1), scores.argmax(axis=1)
        surest = np.argsort(ranked[:, -2] - ranked[:, -1], kind="stable")
        given = [surest[predicted[surest] == each] for each in range(len(classes))]
        taken = np.concatenate([rows[: len(rows) * step // 20] for rows in given])
        scores = bayes(CountVectorizer(), np.append(texts, held[taken]), np.append(labels, classes[predicted[taken]]), held, 0.5)
    return scores


(train, train_labels), (dev, dev_labels), (test, test_labels) = read("train"), read("dev"), read("test")
both, both_labels = read("train", "dev")
classes = np.unique(train_labels)
union = FeatureUnion(
    [("words", TfidfVectorizer()), ("chars", TfidfVectorizer(analyzer="char", ngram_range=(2, 3), sublinear_tf=True))]
)
x, balanced = union.fit_transform(train), [compute_sample_weight("balanced", train_labels)] * len(classes)
alphas = [0.01, 1, 100]
on_dev = [
    f1_score(dev_labels, classes[bayes(CountVectorizer(), train, train_labels, dev, a).argmax(axis=1)], average="macro")
    for a in alphas
]
scores = {
    "bayes": bayes(CountVectorizer(), train, train_labels, test, 0.5),
    "sublinear": bayes(TfidfVectorizer(sublinear_tf=True), train, train_labels, test, 0.5),
    "culled": bayes(CountVectorizer(min_df=0.05), train, train_labels, test, 0.5),
    "union": one_against_rest(
        LinearSVC(tol=1e-6), x, train_labels[:, None] == classes, union.transform(test), balanced
    ),
    "tuned": bayes(CountVectorizer(), both, both_labels, test, alphas[np.argmax(on_dev)]),
    "adapted": self_trained(train, train_labels, test),
}
predicted = {name: classes[each.argmax(axis=1)].tolist() for name, each in scores.items()}
f1 = {name: f1_score(test_labels, each, average="macro") for name, each in predicted.items()}

(train, train_labels), (test, test_labels), words = read("several-train"), read("several-test"), TfidfVectorizer()
lists = MultiLabelBinarizer()
has = lists.fit_transform(label.split(",") for label in train_labels)
leads = one_against_rest(
    LogisticRegression(solver="liblinear", tol=1e-8),
    words.fit_transform(train),
    has,
    words.transform(test),
    [compute_sample_weight("balanced", column) for column in has.T],
)
given = (leads > 0) | (leads == leads.max(axis=1, keepdims=True))
predicted["several"] = [",".join(labels) for labels in lists.inverse_transform(given)]
# Solvers stop at a tolerance, so a decision this close may go either way.
for i in np.flatnonzero((abs(leads) < 1e-3).any(axis=1)):
    predicted["several"][i] = ""
with gzip.open(f"{sys.argv[1]}/several/predictions.csv.gz", "rt", encoding="utf-8") as file:
    ours = lists.transform(row["predicted"].split(",") for row in csv.DictReader(file))
f1["several"] = f1_score(lists.transform(label.split(",") for label in test_labels), ours, average="macro")
json.dump({"predicted": predicted, "f1": f1, "dev": on_dev}, sys.stdout)

"""Ten folds of tf-idf and logistic regression in scikit-learn, counting the corpus once.

The arguments are a table, words or chars, the longest n-gram and how many are taken.
"""

import csv
import json
import sys

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.class_weight import compute_sample_weight

with open(sys.argv[1], newline="", encoding="utf-8") as file:
    names, texts = zip(*((row["label"], row["text"]) for row in csv.DictReader(file)), strict=True)
classes, labels = np.unique(names, return_inverse=True)
lengths, top = (1, int(sys.argv[3])), int(sys.argv[4])
if sys.argv[2] == "chars":
    counts = CountVectorizer(analyzer="char", ngram_range=lengths).fit_transform(texts)
else:
    counts = CountVectorizer(token_pattern=r"\w+", ngram_range=lengths).fit_transform(texts)

predicted = np.empty_like(labels)
for train, test in StratifiedKFold(10, shuffle=True, random_state=1).split(labels, labels):
    training = counts[train]
    totals = np.asarray(training.sum(axis=0)).ravel()
    columns = np.sort(np.argsort(-totals, kind="stable")[: min(top, np.count_nonzero(totals))])
    weighting = TfidfTransformer()
    x, held = weighting.fit_transform(training[:, columns]), weighting.transform(counts[test][:, columns])
    weights = compute_sample_weight("balanced", labels[train])
    scores = np.zeros((len(test), len(classes)))
    for label in range(1 if len(classes) == 2 else 0, len(classes)):
        model = LogisticRegression(solver="liblinear").fit(x, labels[train] == label, weights)
        scores[:, label] = model.decision_function(held)
    predicted[test] = scores.argmax(axis=1)
json.dump({"values": {"f1": f1_score(labels, predicted, average="macro")}}, sys.stdout)

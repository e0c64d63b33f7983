"""Ten folds of tf-idf and logistic regression in scikit-learn, counting the corpus once."""

import json
import sys

import numpy as np
import reading
from sklearn.metrics import f1_score

texts, labels, groups = reading.documents()
counts, predicted = reading.count(texts), np.empty_like(labels)
for train, test in reading.folds(labels, groups):
    predicted[test] = reading.regress(counts, labels, train, test).argmax(axis=1)
json.dump({"values": {"f1": f1_score(labels, predicted, average="macro")}}, sys.stdout)

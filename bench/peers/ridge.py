"""Ten folds of root z-scores and ridge regression in scikit-learn, counting the corpus once.

RidgeCV chooses the penalty by leave-one-out in closed form, which is its quickest way.
"""

import json
import sys

import numpy as np
import reading
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler, normalize

rows = reading.rows()
numbers = np.array([float(row["number"]) for row in rows])
counts = reading.count([row["text"] for row in rows])
predicted, guessed = np.empty_like(numbers), np.empty_like(numbers)
for train, test in KFold(10, shuffle=True, random_state=1).split(numbers):
    columns = np.sort(reading.frequent(counts[train]))
    roots = normalize(counts[:, columns], norm="l1").sqrt()
    if roots.nnz > roots.shape[0] * roots.shape[1] / 4:
        roots = roots.toarray()
    values = StandardScaler(with_mean=False).fit(roots[train]).transform(roots) / np.sqrt(len(columns))
    ridge = RidgeCV(alphas=np.logspace(-2, 4, 13)).fit(values[train], numbers[train])
    predicted[test], guessed[test] = ridge.predict(values[test]), np.median(numbers[train])
json.dump({"values": {"share": np.abs(predicted - numbers).mean() / np.abs(guessed - numbers).mean()}}, sys.stdout)

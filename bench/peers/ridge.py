"""Ten folds of root z-scores and ridge regression in scikit-learn, counting the corpus once.

Each shape gets a quick way to choose the penalty: RidgeCV's leave-one-out for few rows,
and three folds of seven values for many.
"""

import json
import sys

import numpy as np
import reading
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.preprocessing import StandardScaler, normalize

rows = reading.rows()
numbers = np.array([float(row["number"]) for row in rows])
counts = reading.count([row["text"] for row in rows])
predicted, guessed = np.empty_like(numbers), np.empty_like(numbers)
for train, test in KFold(10, shuffle=True, random_state=1).split(numbers):
    columns = np.sort(reading.frequent(counts[train]))
    roots = normalize(counts[:, columns], norm="l1").sqrt()
    if len(train) < len(columns):
        roots, ridge = roots.toarray(), RidgeCV(alphas=np.logspace(-2, 4, 13))
    else:
        ridge = GridSearchCV(Ridge(), {"alpha": np.logspace(-2, 4, 7)}, cv=KFold(3, shuffle=True, random_state=1))
    values = StandardScaler(with_mean=False).fit(roots[train]).transform(roots) / np.sqrt(len(columns))
    ridge.fit(values[train], numbers[train])
    predicted[test], guessed[test] = ridge.predict(values[test]), np.median(numbers[train])
json.dump({"values": {"share": np.abs(predicted - numbers).mean() / np.abs(guessed - numbers).mean()}}, sys.stdout)

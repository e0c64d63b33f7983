"""Fit scikit-learn on an export, as docs/guides/encoders.md does, and write its predictions."""

import numpy as np
import pandas as pd
from scipy.io import mmread
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler, normalize

documents, folds = pd.read_csv("out/documents.csv"), pd.read_csv("out/folds.csv")
counts = mmread("out/features/words.mtx").toarray()
wide = pd.read_csv("out/features/words.csv", index_col="document")
names = pd.read_csv("out/features/words.names.csv", keep_default_na=False)
assert (wide.to_numpy() == counts).all() and list(wide.columns) == ["document (feature)", *names.feature[1:]]
assert names.feature[0] == "document"
assert list(wide.index) == list(documents.document)

tested = []
for (_, fold), test in folds[folds.fold > 0].groupby(["seed", "fold"]):
    train = folds[(folds.seed == test.seed.iloc[0]) & (folds[f"train_{fold}"] == 1)].row - 1
    top = np.argsort(-counts[train].sum(0), kind="stable")[:40]
    shares = normalize(counts[:, top], "l1")
    x = StandardScaler().fit(shares[train]).transform(shares) / np.sqrt(len(top))
    model = OneVsRestClassifier(LogisticRegression(solver="liblinear", tol=1e-8)).fit(x[train], documents.label[train])
    rows = x[test.row - 1]
    tested.append(test.assign(predicted=model.predict(rows)))
pd.concat(tested)[["seed", "fold", "document", "predicted"]].to_csv("theirs.csv", index=False)

# Ten folds of tf-idf and logistic regression, on a table that bench writes.
corpora:
  texts: {path: texts.csv, language: en, text: text, label: label}
features:
  counted: {top: 300}
experiments:
  cells: {kind: classify, classes: [all], seeds: [1], weighting: tf-idf, sampling: all}

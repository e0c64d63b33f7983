# Ten folds of ridge regression, on a table that bench writes.
explorer: false
corpora:
  texts: {path: texts.csv, language: en, text: text, number: number, group: none}
experiments:
  number: {kind: regress, seeds: [1], lengths: whole}

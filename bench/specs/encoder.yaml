corpora:
  news: {train: "dataset:dsl-ml-2024/EN/EN_train.tsv", test: "dataset:dsl-ml-2024/EN/EN_dev.tsv", language: en, label: 1, text: 2}
features:
  chars: {of: chars, ngrams: [1, 5], top: 20000}
  bert: {encoder: distilbert/distilbert-base-uncased, revision: 12040accade4e8a0f71eabdb258fecc2e7e948be}
experiments:
  scores: {kind: classify, sampling: all, show: []}
claims:
  - text: The encoder beats character n-grams.
    of: {experiment: scores, features: bert}
    above: {features: chars}
explorer: false

# The German Dialect Identification task of VarDial 2018. Each part has other speakers.
# Every setting was chosen on the development part: see docs/guides/swiss-german.md.
name: swiss-german
title: Four Swiss German dialects
quotations: false

corpora:
  gdi:
    train: dataset:gdi-2018/train.txt
    dev: dataset:gdi-2018/dev.txt
    test: dataset:gdi-2018/gold.txt
    language: gsw
    format: tsv
    text: 1
    label: 2

features:
  words: {of: words, top: all}
  chars: {of: chars, ngrams: [2, 6], top: all}
  both: {union: [words, chars]}

experiments:
  scores:
    kind: classify
    features: [both]
    classes: [all]
    train-on: [train, dev]
    sampling: all
    weighting: sublinear-tf-idf
    models:
      - {kind: naive-bayes, tune: {alpha: [0.03, 0.1, 0.3, 1]}}
      - {kind: svm, tune: {c: [0.1, 0.3, 1]}}
      - {kind: naive-bayes, alpha: 0.1, self-train: true}
    show: [scores, confusion, weights]

claims:
  - text: The four dialects can be told apart in the words of new speakers.
    of: {experiment: scores}
    above: chance
  - text: Taking in the unlabelled test texts helps.
    of: {experiment: scores, model: naive-bayes (self-trained)}
    above: {model: naive-bayes}

# Each kind on a table that bench writes. It changes a few keys for each shape.
corpora:
  texts: {path: texts.csv, language: en, text: text, label: label, disputed: disputed.txt}
features:
  counted: {top: 1000}
experiments:
  classify: {kind: classify, seeds: [1], weighting: tf-idf, sampling: all}
  sweep: {kind: classify, seeds: [1], weighting: tf-idf, sampling: all, sweep: {features.counted.top: [100, 300]}}
  describe: {kind: describe}
  keyness: {kind: keyness}
  cluster: {kind: cluster, by: class}
  attribute: {kind: attribute}
  usage: {kind: usage, seeds: [1], deals: 3, epochs: 5}
  halved: {kind: classify, seeds: [1], weighting: tf-idf, sampling: all, folds: 5}
  compare: {kind: compare, experiments: [classify, halved]}

name: british-fiction
title: Trees and attribution for 26 British novels
quotations: false
corpora:
  novels:
    path: dataset:british-fiction/corpus
    language: en
    disputed: ['dataset:british-fiction/corpus/Austen_Emma.txt', 'dataset:british-fiction/corpus/EBronte_Wuthering.txt', 'dataset:british-fiction/corpus/Richardson_Pamela.txt']
features:
  words:
    top: 1000
    cull: 0.5
    of: words
    ngrams: [1, 1]
experiments:
  tree:
    kind: cluster
    corpora: [novels]
    features: [words]
    distances: [cosine-delta]
    by: text
    show: [tree, consensus, mds, pca]
  who:
    kind: attribute
    models: cosine-delta
    corpora: [novels]
    features: [words]
    weighting: z-score
    closed: false
    distance: cosine-delta
    rounds: 100
    seed: 1
documents: {}

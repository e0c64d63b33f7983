name: demo
title: Three invented varieties and their French translation (synthetic data)
corpora:
  en:
    title: English
    synthetic:
      seed: 1
      disputed: true
      speakers: 12
      texts: 5
      sentences: 30
      strength: 0.15
    language: en
  fr:
    title: French
    synthetic:
      seed: 1
      speakers: 12
      texts: 5
      sentences: 30
      strength: 0.15
    language: fr
    aligned: en
features:
  function-words:
    title: function words
    lexicon: function-words
    of: words
  words:
    title: words and word pairs
    of: words
    ngrams: [1, 2]
    top: 200
  pos:
    title: PoS n-grams
    of: pos
    ngrams: [2, 3]
    top: 100
experiments:
  corpus:
    kind: describe
    corpora: [en, fr]
    classes: [pairs]
    tokens: words
    permutations: 999
  scores:
    kind: classify
    models: logistic
    corpora: [en, fr]
    features: [function-words, words, pos]
    classes: [pairs, all]
    seeds: [1, 2, 3, 4, 5]
    protocol: default
    split: auto
    folds: 10
    lengths: equal
    sampling: random
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    weighting: z-score
    f1: macro
    permutations: 0
    show: [scores, confusion, weights, pca]
    top-features: 25
  shifts:
    kind: usage
    corpora: [en]
    seeds: [1, 2, 3]
    method: default
    classes: [pairs]
    deals: 5
    neighbours: 50
    map: smaller
    fdr: 0.05
    top: 0
    model: skip-gram
    dimensions: 0
    window: 2
    negatives: 5
    epochs: 0
    min-count: 10
    sample: 0.001
    rate: 0.025
  keys:
    kind: keyness
    corpora: [en]
    features: [function-words, words, pos]
    classes: [pairs]
    measure: rate
    segment: 0
    prior: 500
    fdr: 0.05
    top: 1000
  tree:
    kind: cluster
    corpora: [en]
    features: [function-words]
    by: group
    distances: [cosine-delta]
    show: [tree, consensus, mds, pca]
  who:
    kind: attribute
    corpora: [en]
    features: [function-words]
    window: 1500
    models: cosine-delta
    weighting: z-score
    closed: false
    distance: cosine-delta
    rounds: 100
    seed: 1
  checks:
    kind: classify
    corpora: [en]
    features: [function-words]
    classes: [all]
    permutations: 99
    curves:
      tokens: [125, 250, 500, 1000]
      documents: [5, 10, 20, 40]
    show: []
    models: logistic
    seeds: [1, 2, 3, 4, 5]
    protocol: default
    split: auto
    folds: 10
    lengths: equal
    sampling: random
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    weighting: z-score
    f1: macro
    top-features: 25
  register-sets:
    kind: register-sets
    title: Synthetic English–French pairs
    languages:
      fr: builtin:synthetic/pairs.tsv
    registers: [formal, informal]
    validation: 0.1
    test: 0.1
    most-held-out: 10000
    seed: 1
  translations:
    kind: score
    title: Two synthetic stand-ins for translation systems
    language: fr
    source: builtin:synthetic/test.en
    systems:
      wavering: builtin:synthetic/wavering.fr
      polite: builtin:synthetic/polite.fr
    formal-reference: builtin:synthetic/formal.fr
    informal-reference: builtin:synthetic/informal.fr
    expect: formal
    baseline: wavering
  ratings:
    kind: ratings
    source: builtin:synthetic/test.en
    systems:
      wavering: builtin:synthetic/wavering.fr
      polite: builtin:synthetic/polite.fr
    segments: 20
    seed: 1
  stages:
    kind: pipeline
quotations: true
documents: {}

name: dialects-audit
title: An audit of the dialect study
quotations: false
corpora:
  en:
    dataset: dialects
    language: en
    version: en
  fr:
    dataset: dialects
    language: fr
    aligned: en
    version: fr
  mt_fr:
    dataset: dialects
    language: fr
    version: mt_fr
    aligned: en
features:
  function-words:
    lexicon:
      en: dataset:dialects/features/function_words_en
      fr: dataset:dialects/features/function_words_fr
    of: words
  pronouns:
    lexicon:
      en: dataset:dialects/features/pronouns_en
      fr: dataset:dialects/features/pronouns_fr
    of: words
  pos:
    of: pos
    ngrams: [1, 5]
    top: 2000
  words:
    of: words
    mask: entities
    ngrams: [1, 5]
    top: 300
  pos100-en:
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_en
  pos100-fr:
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_fr
  selected-on-en:
    of: pos
    ngrams: [2, 3]
    top: 2000
    select:
      keep: 100
      on: en
      step: 0.2
  selected-on-fr:
    of: pos
    ngrams: [2, 3]
    top: 2000
    select:
      keep: 100
      on: fr
      step: 0.2
  cnn:
    of: words
    model: cnn
    ngrams: [1, 1]
    top: 1000
  cnn-masked:
    of: words
    mask: entities
    model: cnn
    ngrams: [1, 1]
    top: 1000
  cnn-one-maximum:
    of: words
    model:
      kind: cnn
      pool: 0
      dimensions: 100
      filters: 10
      min-count: 5
      dropout: 0.3
      rate: 0.01
      epochs: 20
      validation: 0.1
      patience: 3
    ngrams: [1, 1]
    top: 1000
experiments:
  choices:
    kind: classify
    protocol: released
    features: [function-words, pronouns, words]
    classes: [all]
    seeds: [1, 2, 3]
    variants:
      cross-validation:
        split: folds
      random samples:
        sampling: random
      fit on training:
        fit: training
      folded lists:
        lists: folded
      Unicode words:
        text: unicode
      z-score:
        weighting: z-score
      all defaults:
        split: folds
        sampling: random
        fit: training
        lists: folded
        text: unicode
        weighting: z-score
    show: []
    models: logistic
    corpora: [en, fr, mt_fr]
    split: given
    folds: 10
    sampling: windows
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    f1: weighted
    permutations: 0
    top-features: 25
  shuffled:
    kind: classify
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: [scores]
    models: logistic
    corpora: [en, fr, mt_fr]
    protocol: default
    split: auto
    folds: 10
    sampling: random
    fit: training
    text: unicode
    lists: folded
    f1: macro
    permutations: 0
    top-features: 25
  contiguous:
    split: blocks
    documents:
      sentences: 66
      shuffle: true
    kind: classify
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: [scores]
    models: logistic
    corpora: [en, fr, mt_fr]
    protocol: default
    folds: 10
    sampling: random
    fit: training
    text: unicode
    lists: folded
    f1: macro
    permutations: 0
    top-features: 25
  elimination:
    kind: classify
    protocol: released
    corpora: [en, fr]
    features: [pos100-en, pos100-fr, selected-on-en, selected-on-fr]
    classes: [all]
    show: [scores]
    models: logistic
    seeds: [1]
    split: given
    folds: 10
    sampling: windows
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    f1: weighted
    permutations: 0
    top-features: 25
  cnn:
    kind: classify
    protocol: released
    corpora: [en]
    features: [cnn, cnn-masked, cnn-one-maximum]
    classes: [[England, Ireland], all]
    show: [scores]
    models: logistic
    seeds: [1]
    split: given
    folds: 10
    sampling: windows
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    f1: weighted
    permutations: 0
    top-features: 25
documents: {}

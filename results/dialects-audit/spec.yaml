name: dialects-audit
title: An audit of the dialect study
about: The released documents are made of shuffled sentences, so one speech lies in both training and test. This audit scores the same features on contiguous tenths of the proceedings, which share no speeches, and then undoes the protocol's other choices.
corpora:
  en:
    title: English
    dataset: dialects
    language: en
    version: en
    case: fold
    borders: unicode
    typography: keep
  fr:
    title: French (human)
    dataset: dialects
    language: fr
    aligned: en
    version: fr
    case: fold
    borders: unicode
    typography: keep
  mt_fr:
    title: French (machine)
    dataset: dialects
    language: fr
    version: mt_fr
    aligned: en
    case: fold
    borders: unicode
    typography: keep
features:
  function-words:
    title: function words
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
    title: PoS n-grams
    of: pos
    ngrams: [1, 5]
    top: 2000
  words:
    title: masked word n-grams
    of: words
    mask: entities
    ngrams: [1, 5]
    top: 300
  pos100-en:
    title: 100 PoS n-grams (English)
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_en
  pos100-fr:
    title: 100 PoS n-grams (French)
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_fr
  selected-on-en:
    title: 100 selected on English
    of: pos
    ngrams: [2, 3]
    top: 2000
    select:
      keep: 100
      on: en
      step: 0.2
  selected-on-fr:
    title: 100 selected on French
    of: pos
    ngrams: [2, 3]
    top: 2000
    select:
      keep: 100
      on: fr
      step: 0.2
  cnn:
    title: CNN
    of: words
    model: cnn
    ngrams: [1, 1]
    top: 1000
  cnn-masked:
    title: CNN on masked words
    of: words
    mask: entities
    model: cnn
    ngrams: [1, 1]
    top: 1000
  cnn-one-maximum:
    title: CNN with one maximum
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
  shuffled:
    kind: classify
    title: Folds of shuffled sentences
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: []
    top-features: 10
    models: logistic
    corpora: [en, fr, mt_fr]
    split: auto
    folds: 10
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    lengths: equal
    sampling: random
    protocol: default
    f1: macro
    permutations: 0
  contiguous:
    title: Contiguous folds
    split: blocks
    documents:
      sentences: 66
      shuffle: true
    kind: classify
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: []
    top-features: 10
    models: logistic
    corpora: [en, fr, mt_fr]
    folds: 10
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    lengths: equal
    sampling: random
    protocol: default
    f1: macro
    permutations: 0
  leak:
    kind: compare
    title: What the shuffle adds
    experiments: [shuffled, contiguous]
  choices:
    kind: classify
    title: The protocol's choices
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
    top-features: 10
    models: logistic
    corpora: [en, fr, mt_fr]
    split: given
    folds: 10
    train-on: [train]
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    lengths: whole
    sampling: windows
    f1: weighted
    permutations: 0
  elimination:
    kind: classify
    title: The lists of 100
    protocol: released
    corpora: [en, fr]
    features: [pos100-en, pos100-fr, selected-on-en, selected-on-fr]
    classes: [all]
    show: [scores]
    top-features: 10
    models: logistic
    seeds: [1]
    split: given
    folds: 10
    train-on: [train]
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    lengths: whole
    sampling: windows
    f1: weighted
    permutations: 0
  cnn:
    kind: classify
    title: The CNN
    protocol: released
    corpora: [en]
    features: [cnn, cnn-masked, cnn-one-maximum]
    classes: [[England, Ireland], all]
    show: [scores]
    models: logistic
    seeds: [1]
    split: given
    folds: 10
    train-on: [train]
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    top-features: 25
    lengths: whole
    sampling: windows
    f1: weighted
    permutations: 0
claims: [{text: 'On average, folds of shuffled sentences overstate the scores.', rows: average, of: {experiment: shuffled}, above: {experiment: contiguous}, exhibit: leak-changes}, {text: They overstate every score., rows: every, of: {experiment: shuffled}, above: {experiment: contiguous}, exhibit: leak-changes}, {text: On contiguous folds the varieties can still be told apart., of: {experiment: contiguous}, above: chance, exhibit: leak-changes}]
explorer: false
quotations: false
documents: {}

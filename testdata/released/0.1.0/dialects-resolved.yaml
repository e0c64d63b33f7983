name: dialects
title: Identifying source-language dialects in translation
published: builtin:published/dialects.csv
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
  pos100-en:
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_en
  pos100-fr:
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_fr
  words:
    of: words
    mask: entities
    ngrams: [1, 5]
    top: 300
  cnn:
    of: words
    model: cnn
    ngrams: [1, 1]
    top: 1000
experiments:
  corpus:
    kind: describe
    corpora: [en, fr]
    tokens: spaces
    publish:
      statistics: table1
      tests: table1-tests
    permutations: 999
    seed: 1
  released:
    kind: classify
    protocol: released
    show: [scores, confusion, weights]
    publish:
      scores: table2
      weights-words: table3
      confusion-pos: table4
      agreement: table5
    models: logistic
    corpora: [en, fr, mt_fr]
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words, cnn]
    classes: [pairs, all]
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
  cross-validated:
    kind: classify
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    weighting: log-entropy
    show: [scores]
    top-features: 15
    models: logistic
    corpora: [en, fr, mt_fr]
    classes: [pairs, all]
    seeds: [1, 2, 3, 4, 5]
    protocol: default
    split: auto
    folds: 10
    sampling: random
    fit: training
    text: unicode
    lists: folded
    f1: macro
    permutations: 0
  word-count:
    kind: classify
    protocol: released
    features: [words]
    classes: [all]
    curves:
      top: [100, 200, 300, 400, 500]
    show: []
    models: logistic
    corpora: [en, fr, mt_fr]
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
  misalignment:
    kind: usage
    method: paper
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 300
    look_up: [{corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}, {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}, {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}, {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}, {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}, {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}]
    publish:
      pairs: table6
      look-up: table7
      distribution: figure2
    classes: [pairs]
    neighbours: 50
    map: smaller
    fdr: 0.05
    model: cbow
    dimensions: 0
    window: 5
    negatives: 5
    epochs: 5
    min_count: 5
    sample: 0.001
    rate: 0.025
  shifts:
    kind: usage
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 500
    look_up: [{corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}, {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}, {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}, {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}, {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}, {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}]
    publish:
      pairs: table6-default
      look-up: table7-default
      distribution: figure2-default
    method: default
    classes: [pairs]
    neighbours: 50
    map: smaller
    fdr: 0.05
    model: skip-gram
    dimensions: 0
    window: 2
    negatives: 5
    epochs: 0
    min_count: 10
    sample: 0.001
    rate: 0.025
  keys:
    kind: keyness
    corpora: [en, fr]
    features: [function-words]
    top: 50
    classes: [pairs]
    prior: 500
    fdr: 0.05
  stages:
    kind: pipeline
    publish:
      stages: figure1
documents: {}

# What the dialect paper's scores owe to its protocol, and to its sentence shuffle.
name: dialects-audit
title: An audit of the dialect study
about: >-
  The released documents are made of shuffled sentences, so one speech lies in both training and test. This audit scores the
  same features on contiguous tenths of the proceedings, which share no speeches, and then undoes the protocol's other choices.

corpora:
  en: {title: English, dataset: dialects, language: en}
  fr: {title: French (human), dataset: dialects, language: fr, aligned: en}
  mt_fr: {title: French (machine), dataset: dialects, language: fr, version: mt_fr, aligned: en}

features:
  function-words:
    title: function words
    lexicon: {en: "dataset:dialects/features/function_words_en", fr: "dataset:dialects/features/function_words_fr"}
  pronouns:
    lexicon: {en: "dataset:dialects/features/pronouns_en", fr: "dataset:dialects/features/pronouns_fr"}
  pos: {title: PoS n-grams, of: pos, ngrams: [1, 5], top: 2000}
  words: {title: masked word n-grams, of: words, mask: entities, ngrams: [1, 5], top: 300}
  pos100-en: {title: 100 PoS n-grams (English), of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {title: 100 PoS n-grams (French), of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  selected-on-en: {title: 100 selected on English, of: pos, ngrams: [2, 3], top: 2000, select: {keep: 100, on: en}}
  selected-on-fr: {title: 100 selected on French, of: pos, ngrams: [2, 3], top: 2000, select: {keep: 100, on: fr}}
  cnn: {title: CNN, of: words, model: cnn}
  cnn-masked: {title: CNN on masked words, of: words, mask: entities, model: cnn}
  cnn-one-maximum: {title: CNN with one maximum, of: words, model: {kind: cnn, pool: 0}}

experiments:
  # Folds of shuffled sentences, as released, share speeches. Tenths of the proceedings do not.
  shuffled: &folds
    kind: classify
    title: Folds of shuffled sentences
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: []
    top-features: 10
  contiguous:
    <<: *folds
    title: Contiguous folds
    split: blocks
    documents: {sentences: 66, shuffle: true}
  leak: {kind: compare, title: What the shuffle adds, experiments: [shuffled, contiguous]}

  # The released protocol with one choice at a time put back to the default, and then all.
  # Its last choice, weighted F1, equals macro F1 here, since the test classes are of one size.
  choices:
    kind: classify
    title: The protocol's choices
    protocol: released
    features: [function-words, pronouns, words]
    classes: [all]
    seeds: [1, 2, 3]
    variants:
      cross-validation: {split: folds}
      random samples: {sampling: random}
      fit on training: {fit: training}
      folded lists: {lists: folded}
      Unicode words: {text: unicode}
      z-score: {weighting: z-score}
      all defaults: {split: folds, sampling: random, fit: training, lists: folded, text: unicode, weighting: z-score}
    show: []
    top-features: 10

  # The authors' lists of 100, beside lists chosen from each sample's training documents.
  elimination:
    kind: classify
    title: The lists of 100
    protocol: released
    corpora: [en, fr]
    features: [pos100-en, pos100-fr, selected-on-en, selected-on-fr]
    classes: [all]
    show: [scores]
    top-features: 10

  # What the CNN owes to names, and to pooling by passage.
  cnn:
    kind: classify
    title: The CNN
    protocol: released
    corpora: [en]
    features: [cnn, cnn-masked, cnn-one-maximum]
    classes: [[England, Ireland], all]
    show: [scores]

claims:
  - &overstated
    text: On average, folds of shuffled sentences overstate the scores.
    rows: average
    of: {experiment: shuffled}
    above: {experiment: contiguous}
    exhibit: leak-changes
  - {<<: *overstated, text: They overstate every score., rows: every}
  - text: On contiguous folds the varieties can still be told apart.
    of: {experiment: contiguous}
    above: chance
    exhibit: leak-changes

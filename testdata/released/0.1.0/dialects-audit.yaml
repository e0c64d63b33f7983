# What the dialect paper's scores owe to its protocol, and to its sentence shuffle.
name: dialects-audit
title: An audit of the dialect study
quotations: false

corpora:
  en: {dataset: dialects, language: en}
  fr: {dataset: dialects, language: fr, aligned: en}
  mt_fr: {dataset: dialects, language: fr, version: mt_fr, aligned: en}

features:
  function-words:
    lexicon: {en: "dataset:dialects/features/function_words_en", fr: "dataset:dialects/features/function_words_fr"}
  pronouns:
    lexicon: {en: "dataset:dialects/features/pronouns_en", fr: "dataset:dialects/features/pronouns_fr"}
  pos: {of: pos, ngrams: [1, 5], top: 2000}
  words: {of: words, mask: entities, ngrams: [1, 5], top: 300}
  pos100-en: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  selected-on-en: {of: pos, ngrams: [2, 3], top: 2000, select: {keep: 100, on: en}}
  selected-on-fr: {of: pos, ngrams: [2, 3], top: 2000, select: {keep: 100, on: fr}}
  cnn: {of: words, model: cnn}
  cnn-masked: {of: words, mask: entities, model: cnn}
  cnn-one-maximum: {of: words, model: {kind: cnn, pool: 0}}

experiments:
  # The released protocol with one choice at a time put back to the default, and then all.
  # Its last choice, weighted F1, equals macro F1 here, since the test classes are of one size.
  choices:
    kind: classify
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

  # Folds of shuffled sentences, as released, share speeches. Tenths of the proceedings do not.
  shuffled: &folds
    kind: classify
    features: [function-words, pronouns, pos, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    show: [scores]
  contiguous:
    <<: *folds
    split: blocks
    documents: {sentences: 66, shuffle: true}

  # The authors' lists of 100, beside lists chosen from each sample's training documents.
  elimination:
    kind: classify
    protocol: released
    corpora: [en, fr]
    features: [pos100-en, pos100-fr, selected-on-en, selected-on-fr]
    classes: [all]
    show: [scores]

  # What the CNN owes to names, and to pooling by passage.
  cnn:
    kind: classify
    protocol: released
    corpora: [en]
    features: [cnn, cnn-masked, cnn-one-maximum]
    classes: [[England, Ireland], all]
    show: [scores]

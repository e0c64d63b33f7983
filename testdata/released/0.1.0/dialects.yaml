# Reproduces "Identifying Source-Language Dialects in Translation".
name: dialects
title: Identifying source-language dialects in translation
published: builtin:published/dialects.csv
quotations: false

corpora:
  en: {dataset: dialects, language: en}
  fr: {dataset: dialects, language: fr, aligned: en}
  mt_fr: {dataset: dialects, language: fr, version: mt_fr, aligned: en}

# The word lists are the authors' own.
features:
  function-words:
    lexicon: {en: "dataset:dialects/features/function_words_en", fr: "dataset:dialects/features/function_words_fr"}
  pronouns:
    lexicon: {en: "dataset:dialects/features/pronouns_en", fr: "dataset:dialects/features/pronouns_fr"}
  pos: {of: pos, ngrams: [1, 5], top: 2000}
  pos100-en: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  words: {of: words, mask: entities, ngrams: [1, 5], top: 300}
  cnn: {of: words, model: cnn}

experiments:
  corpus:
    kind: describe
    corpora: [en, fr]
    tokens: spaces
    publish: {statistics: table1, tests: table1-tests}

  # What the authors' scripts do, for comparison with the paper.
  released:
    kind: classify
    protocol: released
    show: [scores, confusion, weights]
    publish: {scores: table2, weights-words: table3, confusion-pos: table4, agreement: table5}

  # What the paper's text describes, and nothing is fitted on test documents.
  cross-validated:
    kind: classify
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    weighting: log-entropy
    show: [scores]
    top-features: 15

  word-count:
    kind: classify
    protocol: released
    features: [words]
    classes: [all]
    curves: {top: [100, 200, 300, 400, 500]}
    show: []

  misalignment:
    kind: usage
    method: paper
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 300
    look_up: &table7
      - {corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}
      - {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}
      # The paper prints "program" and "reccomandation"; these are the corpus's spellings.
      - {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}
      - {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}
      - {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}
      - {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}
    publish: {pairs: table6, look-up: table7, distribution: figure2}
  shifts:
    kind: usage
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 500
    look_up: *table7
    publish: {pairs: table6-default, look-up: table7-default, distribution: figure2-default}
  keys:
    kind: keyness
    corpora: [en, fr]
    features: [function-words]
    top: 50

  stages: {kind: pipeline, publish: {stages: figure1}}

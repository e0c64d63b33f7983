# Translates a sample of the dialect paper's English corpus, as the paper made mt_fr, and
# asks how much of the dialects survives, beside the same documents' human translation.
# Leave out `model` for Helsinki-NLP/opus-mt-en-fr, and raise `first` for firmer scores.
name: dialects-translated
title: A sample of the dialect corpus in English, human French and T5-small's French
quotations: false

corpora:
  en: {dataset: dialects, language: en, first: &documents 3}
  fr: {dataset: dialects, language: fr, first: *documents, aligned: en}
  t5_fr: {translate: en, language: fr, model: google-t5/t5-small}

features:
  function-words: {lexicon: function-words}
  words: {of: words, ngrams: [1, 1], top: 300}

experiments:
  scores: {kind: classify, classes: [all], folds: 5}

# A synthetic corpus of up to 100 million words, which bench writes.
corpora:
  texts: {path: texts.csv, language: en, text: text, label: label, group: book}
features:
  words: {of: words, top: 1000}
  tags: {of: pos, ngrams: [1, 3], top: 1000}
experiments:
  classify: {kind: classify}
  keyness: {kind: keyness}

# Reading, tagging, counting and cross-validation on a synthetic corpus that bench writes.
corpora:
  synthetic: {path: spliced.csv, language: en, text: text, label: label}
features:
  function-words: {lexicon: function-words}
  pos: {of: pos, ngrams: [1, 5], top: 2000}
  words: {of: words, ngrams: [1, 5], top: 300}
experiments:
  scores: {kind: classify, classes: [all], seeds: [1], show: []}

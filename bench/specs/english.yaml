# The 24 English regression cells of the dialect paper's Table 2.
corpora:
  en: {dataset: dialects, language: en}
features:
  function-words: {lexicon: "dataset:dialects/features/function_words_en"}
  pronouns: {lexicon: "dataset:dialects/features/pronouns_en"}
  pos: {of: pos, ngrams: [1, 5], top: 2000}
  pos100-en: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  words: {of: words, mask: entities, ngrams: [1, 5], top: 300}
experiments:
  # This leaves the tags in the cache. Its protocol differs, so cells reuses nothing else.
  tags: {kind: classify, features: [pos100-en], classes: [[Ireland, Scotland]], seeds: [1], folds: 2, show: []}
  cells: {kind: classify, protocol: released, show: []}

# The 72 regression cells of the dialect paper's Table 2.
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
  pos100-en: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  words: {of: words, mask: entities, ngrams: [1, 5], top: 300}
experiments:
  cells: {kind: classify, protocol: released, show: []}

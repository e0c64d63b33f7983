# A tour of isogloss that needs no network, data or Python.
name: demo
title: Three invented varieties and their French translation (synthetic data)

corpora:
  en: {title: English, synthetic: {seed: 1, disputed: true}, language: en}
  fr: {title: French, synthetic: {seed: 1}, language: fr, aligned: en}

features:
  function-words: {title: function words, lexicon: function-words}
  words: {title: words and word pairs, of: words, ngrams: [1, 2], top: 200}
  pos: {title: PoS n-grams, of: pos, ngrams: [2, 3], top: 100}

experiments:
  corpus: {kind: describe}
  scores: {kind: classify}
  shifts: {kind: usage, corpora: [en], seeds: [1, 2, 3]}
  keys: {kind: keyness, corpora: [en]}
  tree: {kind: cluster, corpora: [en], features: [function-words], by: group}
  who: {kind: attribute, corpora: [en], features: [function-words], window: 1500}
  date: {kind: regress, corpora: [en], features: [words], seeds: [1, 2]}
  change: {kind: trend, corpora: [en], features: [words]}
  checks:
    kind: classify
    corpora: [en]
    features: [function-words]
    classes: [all]
    permutations: 99
    curves: {tokens: [125, 250, 500, 1000], documents: [5, 10, 20, 40]}
    show: []
  regions:
    kind: map
    corpora: [en]
    features: [function-words]
    min-units: 2
    variants: {link: [although, whereas, while]}
    maps: 6
  where: {kind: locate, corpora: [en], features: [function-words], min-units: 2}
  register-sets:
    kind: register-sets
    title: Synthetic English–French pairs
    languages: {fr: "builtin:synthetic/pairs.tsv"}
  translations:
    kind: score
    title: Two synthetic stand-ins for translation systems
    language: fr
    source: builtin:synthetic/test.en
    systems: &stand-ins {wavering: "builtin:synthetic/wavering.fr", polite: "builtin:synthetic/polite.fr"}
    formal-reference: builtin:synthetic/formal.fr
    informal-reference: builtin:synthetic/informal.fr
    expect: formal
  ratings:
    kind: ratings
    source: builtin:synthetic/test.en
    systems: *stand-ins
    segments: 20
  stages: {kind: pipeline}

# Swiss German conversations with their places, from the geolocation tasks of VarDial 2020 and 2021.
# The settings of `where` were chosen on the development part: see docs/validation/accuracy.md.
name: swiss-map
title: Swiss German on the map

corpora:
  jodel:
    title: Jodel conversations
    train: [dataset:smg-ch/2020-dev.txt, dataset:smg-ch/2020-test_gold.txt]
    dev: dataset:smg-ch/2021-dev.txt
    test: dataset:smg-ch/2021-test_gold.txt
    language: gsw
    format: tsv
    text: 3
    place: {latitude: 1, longitude: 2}

features:
  words: {of: words, top: 2000}
  chars: {title: character n-grams, of: chars, ngrams: [2, 6], top: 100000}

experiments:
  atlas:
    kind: map
    features: [words]
    regions: 8
    variants:
      not: [nöd, nid, ned]
      much: [viu, vill, viel]
    landmarks: &cities
      Basel: [47.56, 7.59]
      Bern: [46.95, 7.45]
      Brig: [46.32, 7.99]
      Chur: [46.85, 9.53]
      Luzern: [47.05, 8.31]
      St. Gallen: [47.42, 9.38]
      Zürich: [47.37, 8.54]
  where:
    kind: locate
    features: [chars]
    train-on: [train, dev]
    landmarks: *cities

claims:
  - text: A conversation's spelling tells where it took place better than guessing the centre does.
    of: {experiment: where, metric: median-km}
    below: {metric: baseline}

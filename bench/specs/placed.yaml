# The kinds that take a number or a place, on a table that bench writes. Both are synthetic: they follow a text's position.
corpora:
  texts: {path: placed.csv, language: en, text: text, number: number, place: {latitude: latitude, longitude: longitude}, group: none}
features:
  counted: {top: 1000}
experiments:
  regress: {kind: regress, seeds: [1], lengths: whole}
  trend: {kind: trend}
  locate: {kind: locate}
  map: {kind: map}

# A tour of isogloss that needs no network, data or Python.
name: demo
title: Three invented varieties and their French translation (synthetic data)

corpora:
  en: {synthetic: {seed: 1}, language: en}
  fr: {synthetic: {seed: 1}, language: fr, aligned: en}

experiments:
  corpus: {kind: describe}

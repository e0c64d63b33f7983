# Reproduces "Identifying Source-Language Dialects in Translation".
name: dialects
title: Identifying source-language dialects in translation
published: builtin:published/dialects.csv
quotations: false

corpora:
  en: {dataset: dialects, language: en}
  fr: {dataset: dialects, language: fr, aligned: en}
  mt_fr: {dataset: dialects, language: fr, version: mt_fr, aligned: en}

experiments:
  corpus:
    kind: describe
    corpora: [en, fr]
    tokens: spaces
    publish: {statistics: table1, tests: table1-tests}

# Reproduces "Identifying Source-Language Dialects in Translation".
name: dialects
title: Identifying source-language dialects in translation
published: builtin:published/dialects.csv
about: >-
  The paper's claims are judged on three-way cross-validation. Its shuffled sentences share speeches between training and test,
  so each claim must also hold under a control: contiguous stretches of the proceedings.
caveats:
  "2": The paper released no code for its CNN, so ours differs. The tags come from our own tagger.
  "6": >-
    The paper starts from pre-trained word vectors, and this spec from random ones unless it is given some. That is most of the gap:
    from spaCy's vectors, the six means lie 0.02 from the paper's on average. docs/papers/dialects.md has the command for your own file.

corpora:
  en: {title: English, dataset: dialects, language: en}
  fr: {title: French (human), dataset: dialects, language: fr, aligned: en}
  mt_fr: {title: French (machine), dataset: dialects, language: fr, version: mt_fr, aligned: en}

# The word lists are the authors' own.
features:
  function-words:
    title: function words
    lexicon: {en: "dataset:dialects/features/function_words_en", fr: "dataset:dialects/features/function_words_fr"}
  pronouns:
    lexicon: {en: "dataset:dialects/features/pronouns_en", fr: "dataset:dialects/features/pronouns_fr"}
  pos: {title: PoS n-grams, of: pos, ngrams: [1, 5], top: 2000}
  pos100-en: {title: 100 PoS n-grams (English), of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_en"}
  pos100-fr: {title: 100 PoS n-grams (French), of: pos, lexicon: "dataset:dialects/features/selected_pos_ngrams_fr"}
  words: {title: masked word n-grams, of: words, mask: entities, ngrams: [1, 5], top: 300}
  cnn: {title: CNN, of: words, model: cnn}

experiments:
  corpus:
    kind: describe
    title: The corpus in figures
    corpora: [en, fr]
    tokens: spaces
    publish: {statistics: table1, tests: table1-tests}

  # What the authors' scripts do, for comparison with the paper.
  released:
    kind: classify
    title: The authors' protocol
    protocol: released
    show: [scores, confusion, weights]
    top-features: 10
    publish: {scores: table2, weights-words: table3, confusion-pos: table4, agreement: table5}

  # What the paper's text describes, and nothing is fitted on test documents.
  cross-validated:
    kind: classify
    title: Cross-validation
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    weighting: log-entropy
    show: [scores]
    top-features: 10

  # The control: tenths of the proceedings in their order, which share no speeches.
  contiguous:
    kind: classify
    title: The control, on contiguous folds
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    split: blocks
    documents: {sentences: 66, shuffle: true}
    show: []
    top-features: 10

  word-count:
    kind: classify
    title: F1 by the number of words
    protocol: released
    features: [words]
    classes: [all]
    curves: {top: [100, 200, 300, 400, 500]}
    show: []

  misalignment:
    kind: usage
    title: Misalignment, by the paper's method
    method: paper
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 150
    look-up: &table7
      - {corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}
      - {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}
      # The paper prints "program" and "reccomandation"; these are the corpus's spellings.
      - {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}
      - {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}
      - {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}
      - {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}
    publish: {pairs: table6, look-up: table7, distribution: figure2}
  shifts:
    kind: usage
    title: Words in context, by our method
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 150
    look-up: *table7
    publish: {pairs: table6-default, look-up: table7-default, distribution: figure2-default}
  keys:
    kind: keyness
    title: Key words
    corpora: [en, fr]
    features: [function-words]
    top: 50

  stages: {kind: pipeline, title: The stages, publish: {stages: figure1}}

claims:
  - {text: The scores of Table 2 are reproduced on average., of: {table: 2}, near: published, within: 0.03}
  - text: The misalignments of Table 6 are reproduced on average.
    of: {table: 6}
    near: published
    within: 0.03
    note: Most of the gap is the starting vectors, which the paper took pre-trained.
  - text: Function words and PoS n-grams tell the varieties apart in English.
    of: &grammar {experiment: cross-validated, classes: England+Ireland+Scotland, corpus: en, features: [function-words, pos]}
    above: chance
    control: &control {experiment: contiguous}
  - text: They still do in the human translation.
    of: {<<: *grammar, corpus: fr}
    above: chance
    control: *control
  - text: They still do in the machine translation.
    of: {<<: *grammar, corpus: mt_fr}
    above: chance
    control: *control
  # The paper's results say that "all" experiments score slightly higher, and its conclusion speaks of the whole.
  - &machine
    text: Each of them scores higher in the machine translation than in the human one.
    of: {<<: *grammar, corpus: mt_fr}
    above: {corpus: fr}
    control: *control
  - {<<: *machine, text: 'On average, they score higher in the machine translation than in the human one.', rows: average}
  # The paper says so of "both" translations.
  - text: Pronouns separate better in both translations than in English.
    of: {<<: *grammar, corpus: [fr, mt_fr], features: pronouns}
    above: {corpus: en}
    control: *control
  - text: Lists of PoS n-grams carry over between the languages.
    of: {<<: *grammar, corpus: fr, features: pos100-en}
    above: chance
    and: {of: {<<: *grammar, features: pos100-fr}, above: chance}
    control: *control
  # They "stand out as having the largest scores", which may mean on the whole or in each case.
  - &content
    text: Content features score above each other set, in each version.
    of: {<<: *grammar, corpus: [en, fr, mt_fr], features: words}
    above: {features: [function-words, pronouns, pos, pos100-en, pos100-fr]}
    control: *control
  - {<<: *content, text: 'On average, content features score above the other sets.', rows: average}
  - text: Scotland differs from the others in sentence length and type–token ratio.
    of: {experiment: corpus, file: tests.csv, corpus: en, classes: [England+Scotland, Ireland+Scotland]}
    beyond: null
    exhibit: table1-tests
  - text: Most documents get the same class in both languages.
    of: {<<: *grammar, file: agreement.csv, corpus: en~fr}
    above: 0.5
    control: *control
    exhibit: agreement
  - text: Misalignment measures how far apart two varieties are.
    of: {experiment: misalignment, file: pairs.csv, corpus: [en, fr]}
    beyond: null
    exhibit: table6
  - text: Misalignment keeps its order in translation, and is lower there.
    note: The score follows the size of the corpora, and has no interval to compare.
    exhibit: table6

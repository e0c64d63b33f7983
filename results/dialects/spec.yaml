name: dialects
title: Identifying source-language dialects in translation
published: builtin:published/dialects.csv
about: 'The paper''s claims are judged on three-way cross-validation. Its shuffled sentences share speeches between training and test, so each claim must also hold under a control: contiguous stretches of the proceedings.'
caveats:
  "2": The paper released no code for its CNN, so ours differs. The tags come from our own tagger.
  "6": 'The paper starts from pre-trained word vectors, and this spec from random ones unless it is given some. That is most of the gap: from spaCy''s vectors, the six means lie 0.02 from the paper''s on average. docs/papers/dialects.md has the command for your own file.'
corpora:
  en:
    title: English
    dataset: dialects
    language: en
    version: en
    case: fold
    borders: unicode
    typography: keep
  fr:
    title: French (human)
    dataset: dialects
    language: fr
    aligned: en
    version: fr
    case: fold
    borders: unicode
    typography: keep
  mt_fr:
    title: French (machine)
    dataset: dialects
    language: fr
    version: mt_fr
    aligned: en
    case: fold
    borders: unicode
    typography: keep
features:
  function-words:
    title: function words
    lexicon:
      en: dataset:dialects/features/function_words_en
      fr: dataset:dialects/features/function_words_fr
    of: words
  pronouns:
    lexicon:
      en: dataset:dialects/features/pronouns_en
      fr: dataset:dialects/features/pronouns_fr
    of: words
  pos:
    title: PoS n-grams
    of: pos
    ngrams: [1, 5]
    top: 2000
  pos100-en:
    title: 100 PoS n-grams (English)
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_en
  pos100-fr:
    title: 100 PoS n-grams (French)
    of: pos
    lexicon: dataset:dialects/features/selected_pos_ngrams_fr
  words:
    title: masked word n-grams
    of: words
    mask: entities
    ngrams: [1, 5]
    top: 300
  cnn:
    title: CNN
    of: words
    model: cnn
    ngrams: [1, 1]
    top: 1000
experiments:
  corpus:
    kind: describe
    title: The corpus in figures
    corpora: [en, fr]
    tokens: spaces
    publish:
      statistics: table1
      tests: table1-tests
    classes: [pairs]
    permutations: 999
  released:
    kind: classify
    title: The authors' protocol
    protocol: released
    show: [scores, confusion, weights]
    top-features: 10
    publish:
      scores: table2
      weights-words: table3
      confusion-pos: table4
      agreement: table5
    models: logistic
    corpora: [en, fr, mt_fr]
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words, cnn]
    seeds: [1]
    split: given
    folds: 10
    train-on: [train]
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    lengths: whole
    sampling: windows
    classes: [pairs, all]
    f1: weighted
    permutations: 0
  cross-validated:
    kind: classify
    title: Cross-validation
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    weighting: log-entropy
    show: [scores]
    top-features: 10
    models: logistic
    corpora: [en, fr, mt_fr]
    seeds: [1, 2, 3, 4, 5]
    split: auto
    folds: 10
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    lengths: equal
    sampling: random
    classes: [pairs, all]
    protocol: default
    f1: macro
    permutations: 0
  contiguous:
    kind: classify
    title: The control, on contiguous folds
    features: [function-words, pronouns, pos, pos100-en, pos100-fr, words]
    classes: [all]
    seeds: [1, 2]
    weighting: log-entropy
    split: blocks
    documents:
      sentences: 66
      shuffle: true
    show: []
    top-features: 10
    models: logistic
    corpora: [en, fr, mt_fr]
    folds: 10
    train-on: [train]
    fit: training
    text: unicode
    lists: folded
    lengths: equal
    sampling: random
    protocol: default
    f1: macro
    permutations: 0
  word-count:
    kind: classify
    title: F1 by the number of words
    protocol: released
    features: [words]
    classes: [all]
    curves:
      top: [100, 200, 300, 400, 500]
    show: []
    models: logistic
    corpora: [en, fr, mt_fr]
    seeds: [1]
    split: given
    folds: 10
    train-on: [train]
    fit: all
    text: unaccented
    lists: as-written
    weighting: log-entropy
    top-features: 25
    lengths: whole
    sampling: windows
    f1: weighted
    permutations: 0
  misalignment:
    kind: usage
    title: Misalignment, by the paper's method
    method: paper
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 150
    look-up: [{corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}, {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}, {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}, {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}, {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}, {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}]
    publish:
      pairs: table6
      look-up: table7
      distribution: figure2
    classes: [pairs]
    neighbours: 50
    map: smaller
    fdr: 0.05
    model: cbow
    dimensions: 0
    window: 5
    negatives: 5
    epochs: 5
    min-count: 5
    sample: 0.001
    rate: 0.025
  shifts:
    kind: usage
    title: Words in context, by our method
    corpora: [en, fr]
    seeds: [1, 2, 3]
    deals: 4
    top: 150
    look-up: [{corpus: en, from: England, to: Scotland, pairs: [[England, Scotland], [reply, answer], [but, however], [extremely, very]]}, {corpus: en, from: Ireland, to: England, pairs: [[absolutely, perfectly], [keep, hold]]}, {corpus: en, from: Ireland, to: Scotland, pairs: [[plan, programme], [she, he]]}, {corpus: fr, from: England, to: Scotland, pairs: [[aspiration, ambition], [recommandation, proposition]]}, {corpus: fr, from: Ireland, to: England, pairs: [[absolument, vraiment], [comprendre, croire]]}, {corpus: fr, from: Ireland, to: Scotland, pairs: [[plan, programme], [irlandais, écossais]]}]
    publish:
      pairs: table6-default
      look-up: table7-default
      distribution: figure2-default
    method: default
    classes: [pairs]
    neighbours: 50
    map: smaller
    fdr: 0.05
    model: skip-gram
    dimensions: 0
    window: 2
    negatives: 5
    epochs: 0
    min-count: 10
    sample: 0.001
    rate: 0.025
  keys:
    kind: keyness
    title: Key words
    corpora: [en, fr]
    features: [function-words]
    top: 50
    classes: [pairs]
    measure: rate
    segment: 0
    prior: 500
    fdr: 0.05
  stages:
    kind: pipeline
    title: The stages
    publish:
      stages: figure1
claims: [{text: The scores of Table 2 are reproduced on average., of: {table: 2}, near: published, within: 0.03}, {text: The misalignments of Table 6 are reproduced on average., of: {table: 6}, near: published, within: 0.03, note: 'Most of the gap is the starting vectors, which the paper took pre-trained.'}, {text: Function words and PoS n-grams tell the varieties apart in English., of: {experiment: cross-validated, classes: England+Ireland+Scotland, corpus: en, features: [function-words, pos]}, above: chance, control: {experiment: contiguous}}, {text: They still do in the human translation., of: {corpus: fr, experiment: cross-validated, classes: England+Ireland+Scotland, features: [function-words, pos]}, above: chance, control: {experiment: contiguous}}, {text: They still do in the machine translation., of: {corpus: mt_fr, experiment: cross-validated, classes: England+Ireland+Scotland, features: [function-words, pos]}, above: chance, control: {experiment: contiguous}}, {text: Each of them scores higher in the machine translation than in the human one., of: {corpus: mt_fr, experiment: cross-validated, classes: England+Ireland+Scotland, features: [function-words, pos]}, above: {corpus: fr}, control: {experiment: contiguous}}, {text: 'On average, they score higher in the machine translation than in the human one.', rows: average, of: {corpus: mt_fr, experiment: cross-validated, classes: England+Ireland+Scotland, features: [function-words, pos]}, above: {corpus: fr}, control: {experiment: contiguous}}, {text: Pronouns separate better in both translations than in English., of: {corpus: [fr, mt_fr], features: pronouns, experiment: cross-validated, classes: England+Ireland+Scotland}, above: {corpus: en}, control: {experiment: contiguous}}, {text: Lists of PoS n-grams carry over between the languages., of: {corpus: fr, features: pos100-en, experiment: cross-validated, classes: England+Ireland+Scotland}, above: chance, and: {of: {features: pos100-fr, experiment: cross-validated, classes: England+Ireland+Scotland, corpus: en}, above: chance}, control: {experiment: contiguous}}, {text: 'Content features score above each other set, in each version.', of: {corpus: [en, fr, mt_fr], features: words, experiment: cross-validated, classes: England+Ireland+Scotland}, above: {features: [function-words, pronouns, pos, pos100-en, pos100-fr]}, control: {experiment: contiguous}}, {text: 'On average, content features score above the other sets.', rows: average, of: {corpus: [en, fr, mt_fr], features: words, experiment: cross-validated, classes: England+Ireland+Scotland}, above: {features: [function-words, pronouns, pos, pos100-en, pos100-fr]}, control: {experiment: contiguous}}, {text: Scotland differs from the others in sentence length and type–token ratio., of: {experiment: corpus, file: tests.csv, corpus: en, classes: [England+Scotland, Ireland+Scotland]}, beyond: null, exhibit: table1-tests}, {text: Most documents get the same class in both languages., of: {file: agreement.csv, corpus: en~fr, experiment: cross-validated, classes: England+Ireland+Scotland, features: [function-words, pos]}, above: 0.5, control: {experiment: contiguous}, exhibit: agreement}, {text: Misalignment measures how far apart two varieties are., of: {experiment: misalignment, file: pairs.csv, corpus: [en, fr]}, beyond: null, exhibit: table6}, {text: 'Misalignment keeps its order in translation, and is lower there.', note: 'The score follows the size of the corpora, and has no interval to compare.', exhibit: table6}]
explorer: false
quotations: false
documents: {}

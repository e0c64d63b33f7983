# Viswanathan, Wang and Kononova, "Controlling Formality and Style of Machine Translation
# Output Using AutoML", with open models and public data. See docs/papers/formality.md.
#
# French and German start from T5-small and Spanish from FLAN-T5-base, which needs a prefix.
# Czech is declared with its OPUS-MT model. To measure it too:
#   isogloss run formality --set 'experiments.adaptation.measure=[fr, es, cs, de]'
name: formality
title: Formal and informal machine translation by iterative warm start
published: builtin:published/formality.csv
about: >-
  The model, the training pairs and the test sets are not the paper's, which are closed. The claims can be judged on ours;
  the figures cannot be compared.
caveats:
  "4": Another model on other test sets, so only the direction of the gains is comparable.

experiments:
  markers:
    kind: register-sets
    title: The paper's markers
    rules: paper
    publish: {markers: table1}
    languages:
      fr: dataset:manythings/fra-eng.zip
      es: dataset:manythings/spa-eng.zip
      cs: &czech
        source: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.eng
        target: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.ces

  adaptation:
    kind: adapt
    title: Formal and informal models
    publish: {references: table2, examples: table3, bleu: table4, registers: figure1}
    measure: [fr, es, de]
    pairs: 2000
    rounds: 2
    sizes: [250, 1000, 2000, 4000]
    validation: 200
    test: 300
    languages:
      fr:
        model: google-t5/t5-small
        text: dataset:manythings/fra-eng.zip
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-fr.en
            target: dataset:cocoa-mt/test/formality-control.test.en-fr.formal.annotated.fr
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-fr.en
            target: dataset:cocoa-mt/test/formality-control.test.en-fr.informal.annotated.fr
        general: &news-fr {source: dataset:wmt-newstest/newstest2012.eng, target: dataset:wmt-newstest/newstest2012.fra}
        rated: *news-fr
        # Written for this spec, as are their translations.
        examples:
          - source: Nadia, did you lock your bicycle?
            formal: Nadia, avez-vous attaché votre vélo ?
            informal: Nadia, as-tu attaché ton vélo ?
          - source: You can leave your coat in the kitchen.
            formal: Vous pouvez laisser votre manteau dans la cuisine.
            informal: Tu peux laisser ton manteau dans la cuisine.
          - source: I will send you the photos when you arrive.
            formal: Je vous enverrai les photos quand vous arriverez.
            informal: Je t'enverrai les photos quand tu arriveras.
          - source: Close the window before you go.
            formal: Fermez la fenêtre avant de partir.
            informal: Ferme la fenêtre avant de partir.
          - source: The last train leaves at midnight.
            formal: Le dernier train part à minuit.
            informal: Le dernier train part à minuit.
      es:
        model: google/flan-t5-base
        prefix: "Translate English to Spanish: "
        sizes: [] # the model is four times as large
        text:
          - dataset:manythings/spa-eng.zip
          - source: dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.eng
            target: dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.spa
          # Tatoeba has few formal pairs.
          - source: &calls-es dataset:cocoa-mt/train/formality-control.train.telephony.en-es.en
            target: dataset:cocoa-mt/train/formality-control.train.telephony.en-es.formal.es
          - {source: *calls-es, target: dataset:cocoa-mt/train/formality-control.train.telephony.en-es.informal.es}
          - source: &chats-es dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.en
            target: dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.formal.es
          - {source: *chats-es, target: dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.informal.es}
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-es.en
            target: dataset:cocoa-mt/test/formality-control.test.en-es.formal.annotated.es
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-es.en
            target: dataset:cocoa-mt/test/formality-control.test.en-es.informal.annotated.es
        general: &news-es {source: dataset:wmt-newstest/newstest2012.eng, target: dataset:wmt-newstest/newstest2012.spa}
        rated: *news-es
        examples:
          - source: Nadia, did you lock your bicycle?
            formal: Nadia, ¿le puso usted el candado a su bicicleta?
            informal: Nadia, ¿le pusiste el candado a tu bicicleta?
          - source: You can leave your coat in the kitchen.
            formal: Puede dejar su abrigo en la cocina.
            informal: Puedes dejar tu abrigo en la cocina.
      cs:
        text: *czech
        general: &news-cs {source: dataset:wmt-newstest/newstest2012.eng, target: dataset:wmt-newstest/newstest2012.ces}
        rated: *news-cs
        examples:
          - source: You can leave your coat in the kitchen.
            formal: Můžete si nechat kabát v kuchyni.
            informal: Můžeš si nechat kabát v kuchyni.
      de:
        # CoCoA-MT's 400 training segments, in both registers, are the only German pairs at hand.
        model: google-t5/t5-small
        epochs: 3
        sizes: []
        text:
          - source: &calls dataset:cocoa-mt/train/formality-control.train.telephony.en-de.en
            target: dataset:cocoa-mt/train/formality-control.train.telephony.en-de.formal.de
          - {source: *calls, target: dataset:cocoa-mt/train/formality-control.train.telephony.en-de.informal.de}
          - source: &chats dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.en
            target: dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.formal.de
          - {source: *chats, target: dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.informal.de}
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.formal.annotated.de
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.informal.annotated.de
        examples:
          - source: You can leave your coat in the kitchen.
            formal: Sie können Ihren Mantel in der Küche lassen.
            informal: Du kannst deinen Mantel in der Küche lassen.

  # The paper teaches Shakespeare's English. A language model wrote our 150 pairs; they quote no play.
  style:
    kind: adapt
    title: Stage French, from synthetic pairs
    publish: {examples: table5}
    rounds: 3
    epochs: 3
    batch: 8
    learning-rate: 0.002
    held-out: 0.15
    pairs: 108 # all that are not held out
    validation: 50
    languages:
      fr:
        model: google-t5/t5-small
        styles: {stage: builtin:styles/stage-french.tsv}
        text: dataset:manythings/fra-eng.zip # for the control
        examples:
          - No, the mayor does not sing.
          - Please bring the letter here.
          - Yes, your house is very quiet.
          - I am sorry, but I have no money.
          - The girl is late again.
          - The bridge crosses the river.

claims:
  - text: Each adapted model beats the generic one on its own register's test set.
    of: &formal {experiment: adaptation, features: held-out, metric: bleu, model: formal, classes: formal}
    above: {model: generic}
    and: {of: &informal {<<: *formal, model: informal, classes: informal}, above: {model: generic}}
    exhibit: table4
  - text: The unwanted register almost vanishes.
    of: {<<: *formal, metric: informal}
    below: 0.05
    and: {of: {<<: *informal, metric: formal}, below: 0.05}
    exhibit: figure1
  # The paper says this of its method, and names no model.
  - text: On average, repeated rounds strengthen the bias.
    rows: average
    of: {experiment: adaptation, file: later-rounds.csv, metric: in-register}
    above: 0
    note: The figure is the second round's gain over the first in the share of validation sentences in the wanted register.
    exhibit: adaptation-rounds
  - text: Fewer than 5,000 pairs are enough.
    of: {<<: *formal, features: matched, metric: m-acc}
    above: 0.9
    and: {of: {<<: *informal, features: matched, metric: m-acc}, above: 0.9}
    exhibit: m-acc
  # The paper says "in general", and its figure shows each model.
  - &kept
    text: Each model keeps adequacy and fluency.
    of: {experiment: adaptation, features: general, metric: chrf, model: [formal, informal]}
    above: {model: generic}
    within: 1
    note: chrF on news stands in for ratings, which nobody has given.
    exhibit: general
  - {<<: *kept, text: 'On average, the models keep adequacy and fluency.', rows: average}
  - text: The method carries over to a style.
    of: {experiment: style, features: held-out, metric: bleu, model: stage}
    above: {model: [generic, control]}
    note: The style's pairs are synthetic.
    exhibit: table5

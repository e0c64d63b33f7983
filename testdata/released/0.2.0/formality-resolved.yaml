name: formality
title: Formal and informal machine translation by iterative warm start
published: builtin:published/formality.csv
quotations: false
about: The model, the training pairs and the test sets are not the paper's, which are closed. The claims can be judged on ours; the figures cannot be compared.
caveats:
  "4": Another model on other test sets, so only the direction of the gains is comparable.
experiments:
  markers:
    kind: register-sets
    title: The paper's markers
    rules: paper
    publish:
      markers: table1
    languages:
      fr: dataset:manythings/fra-eng.zip
      es: dataset:manythings/spa-eng.zip
      cs:
        source: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.eng
        target: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.ces
    registers: [formal, informal]
    validation: 0.1
    test: 0.1
    most-held-out: 10000
    seed: 1
  adaptation:
    kind: adapt
    title: Formal and informal models
    publish:
      references: table2
      examples: table3
      bleu: table4
      registers: figure1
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
        general:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.fra
        rated:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.fra
        examples: [{source: 'Nadia, did you lock your bicycle?', formal: 'Nadia, avez-vous attaché votre vélo ?', informal: 'Nadia, as-tu attaché ton vélo ?'}, {source: You can leave your coat in the kitchen., formal: Vous pouvez laisser votre manteau dans la cuisine., informal: Tu peux laisser ton manteau dans la cuisine.}, {source: I will send you the photos when you arrive., formal: Je vous enverrai les photos quand vous arriverez., informal: Je t'enverrai les photos quand tu arriveras.}, {source: Close the window before you go., formal: Fermez la fenêtre avant de partir., informal: Ferme la fenêtre avant de partir.}, {source: The last train leaves at midnight., formal: Le dernier train part à minuit., informal: Le dernier train part à minuit.}]
        registers: [formal, informal]
      es:
        model: google/flan-t5-base
        prefix: 'Translate English to Spanish: '
        sizes: []
        text: ['dataset:manythings/spa-eng.zip', {source: 'dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.eng', target: 'dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.spa'}, {source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-es.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-es.formal.es'}, {source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-es.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-es.informal.es'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.formal.es'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-es.informal.es'}]
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-es.en
            target: dataset:cocoa-mt/test/formality-control.test.en-es.formal.annotated.es
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-es.en
            target: dataset:cocoa-mt/test/formality-control.test.en-es.informal.annotated.es
        general:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.spa
        rated:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.spa
        examples: [{source: 'Nadia, did you lock your bicycle?', formal: 'Nadia, ¿le puso usted el candado a su bicicleta?', informal: 'Nadia, ¿le pusiste el candado a tu bicicleta?'}, {source: You can leave your coat in the kitchen., formal: Puede dejar su abrigo en la cocina., informal: Puedes dejar tu abrigo en la cocina.}]
        registers: [formal, informal]
      cs:
        text:
          source: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.eng
          target: dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07.ces
        general:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.ces
        rated:
          source: dataset:wmt-newstest/newstest2012.eng
          target: dataset:wmt-newstest/newstest2012.ces
        examples: [{source: You can leave your coat in the kitchen., formal: Můžete si nechat kabát v kuchyni., informal: Můžeš si nechat kabát v kuchyni.}]
      de:
        model: google-t5/t5-small
        epochs: 3
        sizes: []
        text: [{source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.formal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.informal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.formal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.informal.de'}]
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.formal.annotated.de
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.informal.annotated.de
        examples: [{source: You can leave your coat in the kitchen., formal: Sie können Ihren Mantel in der Küche lassen., informal: Du kannst deinen Mantel in der Küche lassen.}]
        registers: [formal, informal]
    source: en
    beams: 1
    seed: 1
    held-out: 0.1
    segments: 400
    epochs: 1
    batch: 16
    learning-rate: 0.0015
  style:
    kind: adapt
    title: Stage French, from synthetic pairs
    publish:
      examples: table5
    rounds: 3
    epochs: 3
    batch: 8
    learning-rate: 0.002
    held-out: 0.15
    pairs: 108
    validation: 50
    languages:
      fr:
        model: google-t5/t5-small
        styles:
          stage: builtin:styles/stage-french.tsv
        text: dataset:manythings/fra-eng.zip
        examples: ['No, the mayor does not sing.', Please bring the letter here., 'Yes, your house is very quiet.', 'I am sorry, but I have no money.', The girl is late again., The bridge crosses the river.]
        registers: []
    source: en
    measure: [fr]
    beams: 1
    seed: 1
    test: 1000
    segments: 400
claims: [{text: Each adapted model beats the generic one on its own register's test set., of: {experiment: adaptation, features: held-out, metric: bleu, model: formal, classes: formal}, above: {model: generic}, and: {of: {model: informal, classes: informal, experiment: adaptation, features: held-out, metric: bleu}, above: {model: generic}}, exhibit: table4}, {text: The unwanted register almost vanishes., of: {metric: informal, experiment: adaptation, features: held-out, model: formal, classes: formal}, below: 0.05, and: {of: {metric: formal, model: informal, classes: informal, experiment: adaptation, features: held-out}, below: 0.05}, exhibit: figure1}, {text: Repeated rounds strengthen the bias., of: {experiment: adaptation, file: later-rounds.csv, metric: in-register}, above: 0, note: The figure is the second round's gain over the first in the share of validation sentences in the wanted register., exhibit: adaptation-rounds}, {text: 'Fewer than 5,000 pairs are enough.', of: {features: matched, metric: m-acc, experiment: adaptation, model: formal, classes: formal}, above: 0.9, and: {of: {features: matched, metric: m-acc, model: informal, classes: informal, experiment: adaptation}, above: 0.9}, exhibit: m-acc}, {text: Adequacy and fluency are kept., of: {experiment: adaptation, features: general, metric: chrf, model: [formal, informal]}, above: {model: generic}, within: 1, note: 'chrF on news stands in for ratings, which nobody has given.', exhibit: general}, {text: The method carries over to a style., of: {experiment: style, features: held-out, metric: bleu, model: stage}, above: {model: [generic, control]}, note: The style's pairs are synthetic., exhibit: table5}]
documents: {}

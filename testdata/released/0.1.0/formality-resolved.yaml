name: formality
title: Formal and informal machine translation by iterative warm start
published: builtin:published/formality.csv
quotations: false
experiments:
  markers:
    kind: register-sets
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
    publish:
      references: table2
      examples: table3
      bleu: table4
      registers: figure1
    measure: [fr]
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
        text: ['dataset:manythings/spa-eng.zip', {source: 'dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.eng', target: 'dataset:tatoeba-test/eng-spa/tatoeba-test-v2021-08-07.spa'}]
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
        text: [{source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.formal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.telephony.en-de.informal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.formal.de'}, {source: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.en', target: 'dataset:cocoa-mt/train/formality-control.train.topical_chat.en-de.informal.de'}]
        matched:
          formal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.formal.annotated.de
          informal:
            source: dataset:cocoa-mt/test/formality-control.test.en-de.en
            target: dataset:cocoa-mt/test/formality-control.test.en-de.informal.annotated.de
        examples: [{source: You can leave your coat in the kitchen., formal: Sie können Ihren Mantel in der Küche lassen., informal: Du kannst deinen Mantel in der Küche lassen.}]
    source: en
    beams: 1
    seed: 1
    held-out: 0.1
    segments: 400
    epochs: 1
    batch: 16
    learning-rate: 0.0015
documents: {}

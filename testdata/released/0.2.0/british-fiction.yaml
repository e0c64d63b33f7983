# Stylometry on 26 British novels. Three of them play the disputed texts, and are therefore not
# trained on: one by an author who has others here, and two whose authors have none.
name: british-fiction
title: Trees and attribution for 26 British novels
quotations: false

corpora:
  novels:
    path: dataset:british-fiction/corpus
    language: en
    disputed:
      - dataset:british-fiction/corpus/Austen_Emma.txt
      - dataset:british-fiction/corpus/EBronte_Wuthering.txt
      - dataset:british-fiction/corpus/Richardson_Pamela.txt

features:
  words: {top: 1000, cull: 0.5}

experiments:
  tree: {kind: cluster}
  who: {kind: attribute}

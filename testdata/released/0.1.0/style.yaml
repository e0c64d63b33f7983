# Any parallel text can stand in for the register filter. This spec teaches a model the
# French of the classical stage from 150 pairs, as the formality paper teaches one
# Shakespeare's English. A language model wrote the pairs for this project: they are
# synthetic pastiche, and quote no play.
name: style
title: Teaching a model the French of the classical stage (synthetic pairs)

experiments:
  adaptation:
    kind: adapt
    publish: {examples: table5}
    rounds: 3
    epochs: 3
    batch: 8
    learning-rate: 0.002
    languages:
      fr:
        model: google-t5/t5-small
        styles: {stage: builtin:styles/stage-french.tsv}
        examples:
          - No, the mayor does not sing.
          - Please bring the letter here.
          - Yes, your house is very quiet.
          - I am sorry, but I have no money.
          - The girl is late again.
          - The bridge crosses the river.

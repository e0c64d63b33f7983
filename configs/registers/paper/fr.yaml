# Table 1 of Viswanathan, Wang and Kononova, "Controlling Formality and Style of
# Machine Translation Output Using AutoML". Every occurrence counts.
language: fr
formal:
  - words: vous votre vos vôtre vôtres
informal:
  - words: tu te toi ton tes ta tien tiens tienne tiennes

# Table 1 of Viswanathan, Wang and Kononova, "Controlling Formality and Style of
# Machine Translation Output Using AutoML". It gives no informal markers for Czech.
language: cs
formal:
  - words: vy vás vám vámi váš vaše vašeho vašemu vaší vaším vašem

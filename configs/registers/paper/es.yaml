# Table 1 of Viswanathan, Wang and Kononova, "Controlling Formality and Style of
# Machine Translation Output Using AutoML". The paper gives only examples of the English
# words that include and exclude a pair; these lists complete the paradigms.
language: es
lists:
  second-person: you you' your yours yourself yourselves
  third-person: he he' him his himself she she' her hers herself they they' them their theirs themselves
formal:
  - words: él ella ud se usted suyo suyos suya suyas
    source-has: $second-person
    source-lacks: $third-person
informal:
  - words: tú tu tus ti tuyo tuyos tuya tuyas te contigo

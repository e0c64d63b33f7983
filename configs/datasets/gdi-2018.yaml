credit: "German Dialect Identification task of VarDial 2018 (Zampieri et al. 2018), from the ArchiMob corpus (Samardžić et al. 2016); no licence is stated"
url: https://raw.githubusercontent.com/yvesscherrer/vardial-shared-tasks/3665ba4dc9dd7e203c4ea9b7358e31ba5bad47fc/GDI2018/
files:
  - {path: train.txt, sha256: b4b00ec93a8f9bddd557546c49c574efb8611c6e95ed788992a258fb55d544ac, bytes: 676519}
  - {path: dev.txt, sha256: e0180542f46abcf024fc2c55c1c827e9a44ce5d1e5bfa3ab7b9d45961495de0e, bytes: 202883}
  - {path: gold.txt, sha256: 722c567528f2c01598bfa54d300448acf3e1fbdb9390e86e7019a45e21f75c9d, bytes: 286932}

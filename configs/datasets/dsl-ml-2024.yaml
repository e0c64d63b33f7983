credit: "VarDial 2024's DSL-ML organisers, from DSL-TL (Zampieri, North, Jauhiainen et al.); no licence stated"
files:
  - path: EN/EN_train.tsv
    url: https://raw.githubusercontent.com/yvesscherrer/DSL-ML-2024/aba889378f5e27a6cf3032d19349fd34bed54c80/EN/EN_train.tsv
    sha256: 1680e6a0e190f9bdcb056238da4dd8ddef5c4905155bc91c8815eba6125e7d43
    bytes: 439041
  - path: EN/EN_dev.tsv
    url: https://raw.githubusercontent.com/yvesscherrer/DSL-ML-2024/aba889378f5e27a6cf3032d19349fd34bed54c80/EN/EN_dev.tsv
    sha256: 027295147a17a95d566bbc7369e2f4e0044f2d86556266eedacddedbf6d07522
    bytes: 113832

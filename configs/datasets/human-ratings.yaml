credit: "Machine Translation Believability data v1.1, by mjmartindale; CC-BY"
files:
  - path: fa-en.ad.annot.raw.csv
    url: https://raw.githubusercontent.com/mjmartindale/mt_believability/7af70f43eb24c9dab132bbe37c92e4c1f70a76a5/annotations/fa-en/fa-en.ad.annot.raw.csv
    sha256: f3f25628e7edab19cf04fa5cc802b9d603fed1ff198beed29c1ac38e2b75becc
    bytes: 119482
  - path: fa-en.fl.annot.raw.csv
    url: https://raw.githubusercontent.com/mjmartindale/mt_believability/7af70f43eb24c9dab132bbe37c92e4c1f70a76a5/annotations/fa-en/fa-en.fl.annot.raw.csv
    sha256: 79aee742fe0ab49161567ec54fe9ecdb8d55244a637c0989212b0e44cb89508d
    bytes: 120028
  - path: fa-en.ad.csv
    url: https://raw.githubusercontent.com/mjmartindale/mt_believability/7af70f43eb24c9dab132bbe37c92e4c1f70a76a5/annotations/fa-en/fa-en.ad.csv
    sha256: 313859a798e576c2e05a76712e899978639e9e20c9add2ef3dd5e7f6e47c36e6
    bytes: 79846
  - path: fa-en.fl.csv
    url: https://raw.githubusercontent.com/mjmartindale/mt_believability/7af70f43eb24c9dab132bbe37c92e4c1f70a76a5/annotations/fa-en/fa-en.fl.csv
    sha256: 761701f81c8a9183c9f73c6141dab3009ef0d32b80ce54e5a18ae428082adbfa
    bytes: 79754
  - path: README.md
    url: https://raw.githubusercontent.com/mjmartindale/mt_believability/7af70f43eb24c9dab132bbe37c92e4c1f70a76a5/README.md
    sha256: e9fdf8308f7240d17484e2a30774444aaad46c9a5bd9a84fa51715e11b0bf38a
    bytes: 2788

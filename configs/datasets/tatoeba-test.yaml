credit: "Tatoeba contributors (CC-BY 2.0), compiled by Helsinki-NLP for the Tatoeba Challenge (CC-BY-NC-SA 4.0)"
files:
  - path: eng-fra/tatoeba-test-v2021-08-07.eng
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/tatoeba-test-v2021-08-07.eng
    sha256: 714a848bd6ab4421cafd1b9b09fd26328306fab1bc8006e820fa77a8cbe57636
    bytes: 458041
  - path: eng-fra/tatoeba-test-v2021-08-07.fra
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/tatoeba-test-v2021-08-07.fra
    sha256: 095313ff04016e5ddeff7557d1c5590f19724d239e424cab313b2d03ca66d365
    bytes: 546578
  - path: eng-spa/tatoeba-test-v2021-08-07.eng
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-spa/tatoeba-test-v2021-08-07.eng
    sha256: 74da6b3ced819694959c14aadda79876abcd8d0aa6163a79fa4381bfb473c23e
    bytes: 622066
  - path: eng-spa/tatoeba-test-v2021-08-07.spa
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-spa/tatoeba-test-v2021-08-07.spa
    sha256: 204c4d49224aa8bb974927daee66368c1b00068e3b6815fdba41d1265699cd93
    bytes: 666192
  - path: ces-eng/tatoeba-test-v2021-08-07.ces
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-eng/tatoeba-test-v2021-08-07.ces
    sha256: 82d71216da44fc76c161cb811cef0ec2752cb6500b7283083d2c81b4102c2571
    bytes: 465735
  - path: ces-eng/tatoeba-test-v2021-08-07.eng
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/ces-eng/tatoeba-test-v2021-08-07.eng
    sha256: 3fa90d9fa699ce09616d8c35f6a41eca23d7a9b75bcc2c1ee3e7a460b4e652f4
    bytes: 466845

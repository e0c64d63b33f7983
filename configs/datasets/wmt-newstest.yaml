credit: "WMT's organisers, from the copy by Helsinki-NLP; no licence stated"
files:
  - path: newstest2011.eng
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/newstest2011.eng
    sha256: d387569743c0fa9097df4d4e2c1dd9e6ba9ef3cee6e0f473da3204c887dcf8fd
    bytes: 396884
  - path: newstest2011.fra
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/newstest2011.fra
    sha256: 9631ea545acf4b921add6baba856b03efae9f0de4c330a314091b3f925506c7f
    bytes: 456618
  - path: newstest2011.spa
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-spa/newstest2011.spa
    sha256: 2cfc4007fa812891c6e89ccf0ee3b3c0d2fbfb422f54a3996cc60296224794b1
    bytes: 433659
  - path: newstest2011.ces
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-ces/newstest2011.ces
    sha256: 19aa0370cbd8445ba73e48d4fd91025ec591d3c3ce5c77a38dbda1f56c304daa
    bytes: 405486
  - path: newstest2012.eng
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/newstest2012.eng
    sha256: f9e51f85c4948033fc7d77ef427f4d88908a8dd3f778970f62d0baafac3ff97e
    bytes: 381734
  - path: newstest2012.fra
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra/newstest2012.fra
    sha256: 29aa5aff172127f6adf5625cc2f8e44f579d524700e84f1ec0eb14f4f19719e4
    bytes: 440985
  - path: newstest2012.spa
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-spa/newstest2012.spa
    sha256: 399bdda6a530fb1d0d4df28bcb6af055c607d0f0ab64894ac9d70b8047a91c7c
    bytes: 426936
  - path: newstest2012.ces
    url: https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-ces/newstest2012.ces
    sha256: a7dfb928f7cbd151ed8a892d192e0e0a278de0006b9a6431e68a460e0c4bd662
    bytes: 406578

credit: "WMT22's organisers and participants; no licence stated"
files:
  - path: automatic-scores.tsv
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/scores/automatic-scores.tsv
    sha256: ef176c290163387035bf5c84683de868d3f0e277f93ef5cb20e18fa3ae2070ad
    bytes: 61198
  - path: generaltest2022.de-fr.ref.A.fr
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/references/generaltest2022.de-fr.ref.A.fr
    sha256: 8e00eda53e5db77925bac1bf9916cb47937a6e9511b05aac47fa911fa9af95e8
    bytes: 214892
  - path: generaltest2022.en-cs.ref.B.cs
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/references/generaltest2022.en-cs.ref.B.cs
    sha256: 2697eb01a30e1ad3730df19d75326667823176d80ab5275d13e94571bb9eff6c
    bytes: 214699
  - path: generaltest2022.en-cs.ref.C.cs
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/references/generaltest2022.en-cs.ref.C.cs
    sha256: 083ba35f5bf26c7e1ac66c874d7db85c376f3ee8b5010d5a4dcdf92f1b453654
    bytes: 215022
  - path: generaltest2022.de-fr.src.de
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/sources/generaltest2022.de-fr.src.de
    sha256: dd1d62ecc2a5ee73df2c866eaf12be47b592fffcfbe5f45f2c0a5390d61d58df
    bytes: 199443
  - path: generaltest2022.en-cs.src.en
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/sources/generaltest2022.en-cs.src.en
    sha256: 660b98420cf3000b6323500aef3aca6462cdc283c488d2f63d7cbc767e45b8bb
    bytes: 195954
  - path: generaltest2022.de-fr.hyp.LT22.fr
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/system-outputs/generaltest2022.de-fr.hyp.LT22.fr
    sha256: a3fa4832dea7c24b871b7512572bf9c8e47206672a98d57c82d1001b3394e480
    bytes: 204718
  - path: generaltest2022.de-fr.hyp.Online-W.fr
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/system-outputs/generaltest2022.de-fr.hyp.Online-W.fr
    sha256: 74bb217d86778cef6641a16752a1354cde264edd04be58927fca0ee3f27b60b0
    bytes: 214432
  - path: generaltest2022.en-cs.hyp.CUNI-Transformer.cs
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/system-outputs/generaltest2022.en-cs.hyp.CUNI-Transformer.cs
    sha256: fc0aefc1d8881c48f2dcb95c0beda6d581969fe0bc7887915da0c49c362601d0
    bytes: 212235
  - path: generaltest2022.en-cs.hyp.Online-B.cs
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/system-outputs/generaltest2022.en-cs.hyp.Online-B.cs
    sha256: c2a7a100598cfb527d74011f275ec5130701c5fd79b0c570acb0dc9a3ced86ee
    bytes: 212308
  - path: generaltest2022.en-cs.hyp.Online-W.cs
    url: https://raw.githubusercontent.com/wmt-conference/wmt22-news-systems/20240a2e96a50e823ea8cdf37fd8af52547146e3/txt/system-outputs/generaltest2022.en-cs.hyp.Online-W.cs
    sha256: bca2125a3ac71966ed08ed1aebfd7f5b14ffc858e26f253a6a3b61533c400715
    bytes: 218141

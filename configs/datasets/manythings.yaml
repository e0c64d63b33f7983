credit: "Tatoeba contributors, as exported by manythings.org/anki, from third-party copies; CC-BY 2.0"
files:
  - path: fra-eng.zip
    url: https://raw.githubusercontent.com/modelexlab/data/adddaf33ac35572bcfeb421efec29435e7ea9332/fra-eng.zip
    sha256: 161c93f18da3a7e6df611ed961426613260de8af06ccf8c79c977afe5135ac44
    bytes: 3424571
  - path: spa-eng.zip
    url: https://raw.githubusercontent.com/jorgeadev/tensorflow-for-ml-and-ai/626197f0dcadb7ce4972b35ba8918224c5ee76a1/datasets/spa-eng.zip
    sha256: 577e6a47953ce594e38435e08c1f8892fb93843c75c1f60e05c9e193463c691a
    bytes: 2861296

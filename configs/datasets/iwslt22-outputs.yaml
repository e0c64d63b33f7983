credit: "IWSLT 2022 submission of the University of Sheffield (Vincent, Barrault and Scarton); MIT"
files:
  - path: uos/formality-control-1.formal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-de/constrained/blind-test/formality-control-1.formal.de
    sha256: ad207f2ec0bdeb7e5c8a07db2871d2a22fc937449d96455c3be8a2ec39d1ddfe
    bytes: 73073
  - path: uos/formality-control-1.informal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-de/constrained/blind-test/formality-control-1.informal.de
    sha256: dddd5e5ad79107f86ac84f7b624364d10d7720b503a453083e501c3f46eb23e3
    bytes: 70835
  - path: uos/formality-control-3.formal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-de/unconstrained/blind-test/formality-control-3.formal.de
    sha256: 65097882894f95bc5e57228f68e9cb80ae899473e204626545ae7e0bbe931bd9
    bytes: 73920
  - path: uos/formality-control-3.informal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-de/unconstrained/blind-test/formality-control-3.informal.de
    sha256: 1c242ff112ad978e1877677a460a1f7de86a047bd10dd9b101f0a56a4338dd85
    bytes: 72806
  - path: uos/formality-control-1.formal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-es/constrained/blind-test/formality-control-1.formal.es
    sha256: 2670858980e972c188cebaa64b4b86da4588d36f7578c5070e5184329849cf27
    bytes: 66320
  - path: uos/formality-control-1.informal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-es/constrained/blind-test/formality-control-1.informal.es
    sha256: a02c7443a2a04f7b24d49ebd0d53d912c0e1d6bfc2d51e73cbfe458dc2ac664f
    bytes: 66123
  - path: uos/formality-control-3.formal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-es/unconstrained/blind-test/formality-control-3.formal.es
    sha256: 09740655933961f38bf578b971fd9a0abb287c9089d523f7d52ccfc30e345b8e
    bytes: 71492
  - path: uos/formality-control-3.informal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/en-es/unconstrained/blind-test/formality-control-3.informal.es
    sha256: 02d37964ac849b40394abe339e61aa17a50324b79a28517d1eea88747f8c6c72
    bytes: 69799
  - path: uos/LICENSE
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/LICENSE
    sha256: 16b50f4afd86b4cb3e02a894c670f75e43cb863390a7d38c75b9e30a850ad9cb
    bytes: 1074
  - path: uos/README.md
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/submissions/formality-control_slt-cdt-uos_pack/README.md
    sha256: 4f34eeb70a0c5d43139b4e9c60f08ae6934cc9fc641be4c57e92c78f875b605f
    bytes: 11406

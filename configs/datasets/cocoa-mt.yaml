credit: "CoCoA-MT, by Amazon AWS AI (Nădejde et al. 2022); CDLA-Sharing-1.0"
files:
  - path: test/formality-control.test.en-de.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-de/formality-control.test.en-de.en
    sha256: e16a0fa5afa03a903655d876b8d40d3e686d187894d76d790260c0d76d58b62d
    bytes: 66138
  - path: test/formality-control.test.en-de.formal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-de/formality-control.test.en-de.formal.annotated.de
    sha256: 5cd56bb0570a018a68884c095bf2c4766165e918ddaad2c499c9d189042a507b
    bytes: 86107
  - path: test/formality-control.test.en-de.formal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-de/formality-control.test.en-de.formal.de
    sha256: 7e776b9a30a9044725d27f09306dec167fa41ad2c2ba6b45012ab2862adf4143
    bytes: 77399
  - path: test/formality-control.test.en-de.informal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-de/formality-control.test.en-de.informal.annotated.de
    sha256: c19bf36b0c458d6bc278d79121aad10b6c7b313c2750d79428089294f5a9ad40
    bytes: 85102
  - path: test/formality-control.test.en-de.informal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-de/formality-control.test.en-de.informal.de
    sha256: 0f51bacef215e20e9335327e6afbe4941c9f77bea12c6711c450970e376f7e0c
    bytes: 76394
  - path: test/formality-control.test.en-es.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-es/formality-control.test.en-es.en
    sha256: 6ec99a604f22c3742315212d608b199bf9a9f6c7c77ba6d2b49c8880d3042b9a
    bytes: 66260
  - path: test/formality-control.test.en-es.formal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-es/formality-control.test.en-es.formal.annotated.es
    sha256: 2b5f1213bcd1ea9d8763262d0b3282a3be039b402130bb97135c598edcfa7d44
    bytes: 77375
  - path: test/formality-control.test.en-es.formal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-es/formality-control.test.en-es.formal.es
    sha256: 73a018a05186d8ab1dd20d018ad7b49926de082ac3651d0ed6cbbd01b3dbef1d
    bytes: 69430
  - path: test/formality-control.test.en-es.informal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-es/formality-control.test.en-es.informal.annotated.es
    sha256: 1c411ee01a62f65805bd5bbbede0a4698b6b0435b43aebe8071c9a0209cb1c73
    bytes: 77634
  - path: test/formality-control.test.en-es.informal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-es/formality-control.test.en-es.informal.es
    sha256: 5ce040c4da8c5d445decf0c78b61e560e6b2eff75aca577523e0398e83979513
    bytes: 69689
  - path: test/formality-control.test.en-fr.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-fr/formality-control.test.en-fr.en
    sha256: aa18d2a5763cf32a96df262b770b89ed3c44e0993acabee6e1ef21ae054b810b
    bytes: 65775
  - path: test/formality-control.test.en-fr.formal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-fr/formality-control.test.en-fr.formal.annotated.fr
    sha256: 7e0b913b99a491e65933d101d51c2716a6910bf3ad939823b97510d658aba95b
    bytes: 85765
  - path: test/formality-control.test.en-fr.formal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-fr/formality-control.test.en-fr.formal.fr
    sha256: fe292a425966a2804dc8e5f69cd93b663722ee3c7644889b1c5129c777e2a72f
    bytes: 77477
  - path: test/formality-control.test.en-fr.informal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-fr/formality-control.test.en-fr.informal.annotated.fr
    sha256: d68f56c0e9da923d913aee64930f542839dd164f2216bf027d42527f038f8ee5
    bytes: 82849
  - path: test/formality-control.test.en-fr.informal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/IWSLT2022/data/test/en-fr/formality-control.test.en-fr.informal.fr
    sha256: 07f1b302ce716a6231f87afce8e03f7320592fcc7f0f9eef003d97315d962a7f
    bytes: 74603
  - path: train/formality-control.train.telephony.en-de.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.telephony.en-de.en
    sha256: 2d4e9ab55c1704b57f030e0b6ccfa589627e02baad2f3deb95cbd796bbd79983
    bytes: 20637
  - path: train/formality-control.train.telephony.en-de.formal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.telephony.en-de.formal.annotated.de
    sha256: e561a6e9cf95fb0b93a94a4ef6e1b6b4c1fa8c05414ea8559b9b0a30a0beeef7
    bytes: 27436
  - path: train/formality-control.train.telephony.en-de.formal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.telephony.en-de.formal.de
    sha256: 57db362deab13943652d0741aeaae31f852196dda89ea92f6fb9d0644116aebe
    bytes: 24356
  - path: train/formality-control.train.telephony.en-de.informal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.telephony.en-de.informal.annotated.de
    sha256: 7ae014b6275d4da452f7844af1f0c73e01b54d1f24a08296826f9ba9c4a9a4ea
    bytes: 27176
  - path: train/formality-control.train.telephony.en-de.informal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.telephony.en-de.informal.de
    sha256: 35ca8d6c4985ea4881f8b7e96549c6510b9d5bd588268c4de4de56b3728f788a
    bytes: 24096
  - path: train/formality-control.train.topical_chat.en-de.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.topical_chat.en-de.en
    sha256: 4bec9f299614998b14b7fe4e563664d6e6c82e0fd45d6b064a75a6d19747d14f
    bytes: 21414
  - path: train/formality-control.train.topical_chat.en-de.formal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.topical_chat.en-de.formal.annotated.de
    sha256: 5127e3856a1597c9b23a4dcc53c3a1fc35b75ce785578a32bed6b929c363b9d5
    bytes: 28225
  - path: train/formality-control.train.topical_chat.en-de.formal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.topical_chat.en-de.formal.de
    sha256: 7c164b587d0a40b4e735afda4dee8b24e737346c99ec811660d680138b269c11
    bytes: 26027
  - path: train/formality-control.train.topical_chat.en-de.informal.annotated.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.topical_chat.en-de.informal.annotated.de
    sha256: c8633cc4e250b2d5a674350623c1e8b99bddd58738e5fa3763d69c30ba81264d
    bytes: 27976
  - path: train/formality-control.train.topical_chat.en-de.informal.de
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-de/formality-control.train.topical_chat.en-de.informal.de
    sha256: 8e6f6ec6c2518f71559c4d727f3642d5e5e56e0a80fd932bf14ab02b53138936
    bytes: 25778
  - path: train/formality-control.train.telephony.en-es.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.telephony.en-es.en
    sha256: 1086013316fe643bbb81ef247e0091964231dd2c6bcb232263bfa47d7cbc65b2
    bytes: 20540
  - path: train/formality-control.train.telephony.en-es.formal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.telephony.en-es.formal.annotated.es
    sha256: 4dd19513c6110a3cab4376f739916038f62e5b2db113debdbf8181f0d24f3ca2
    bytes: 23763
  - path: train/formality-control.train.telephony.en-es.formal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.telephony.en-es.formal.es
    sha256: 2ecca17b2611e17b250614fca4dcb2c89931baa72f979f362feacfc9a21b9cf2
    bytes: 21145
  - path: train/formality-control.train.telephony.en-es.informal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.telephony.en-es.informal.annotated.es
    sha256: 242efa6dbf0a1acdd5aa6628619fbfd037e8676ddf90fd59e5db2e37ed8cb673
    bytes: 23892
  - path: train/formality-control.train.telephony.en-es.informal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.telephony.en-es.informal.es
    sha256: 45600f654fe66a36d5bf176f9426662c4074fda966944eaf5ecb1b3d0aa15a88
    bytes: 21274
  - path: train/formality-control.train.topical_chat.en-es.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.topical_chat.en-es.en
    sha256: 76f5e98060b8a03978d02307f5a8e90e3e68a85f93e44c68c8331d29e59dbeb8
    bytes: 21473
  - path: train/formality-control.train.topical_chat.en-es.formal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.topical_chat.en-es.formal.annotated.es
    sha256: 9fe457cec252ab1be2a34758f81d9bcbb1c3d4ff10d1c5a51043bafffccfb5b6
    bytes: 24968
  - path: train/formality-control.train.topical_chat.en-es.formal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.topical_chat.en-es.formal.es
    sha256: 7faea00e2c742f837a82027ab1cdf0433c9cfce5224e0fb43afe851af2de6055
    bytes: 23211
  - path: train/formality-control.train.topical_chat.en-es.informal.annotated.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.topical_chat.en-es.informal.annotated.es
    sha256: acfd091ed8eeb35e1aa70674ce5fb9a9f24c1a6cf92f7ab7238e605c930247ae
    bytes: 25029
  - path: train/formality-control.train.topical_chat.en-es.informal.es
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-es/formality-control.train.topical_chat.en-es.informal.es
    sha256: 5a6caca39376d190e5f4cfb7d3af084790c642ef506add829d0df434832ae9fc
    bytes: 23272
  - path: train/formality-control.train.telephony.en-fr.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.telephony.en-fr.en
    sha256: 1fe583f117a27a1a178c6753d423cc45f78658ed8beebd55caf2d3f2b509ca37
    bytes: 20613
  - path: train/formality-control.train.telephony.en-fr.formal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.telephony.en-fr.formal.annotated.fr
    sha256: 14ec9c53eef6f3bbc99fd22716b747d90808d560723c44e08c2a749eb5dfad66
    bytes: 26683
  - path: train/formality-control.train.telephony.en-fr.formal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.telephony.en-fr.formal.fr
    sha256: 3dcef85b23abba59a7e0f950ccdd8ceb787386aaece291f4583cc7aeeec80b55
    bytes: 24065
  - path: train/formality-control.train.telephony.en-fr.informal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.telephony.en-fr.informal.annotated.fr
    sha256: 6d895f97c4685da0c7e41765fcdee2d54a803fc197431a3e0bb0c761f6f83a66
    bytes: 25805
  - path: train/formality-control.train.telephony.en-fr.informal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.telephony.en-fr.informal.fr
    sha256: 1f3000948018e8fa305c34591281ee1c030bdd79207f64f859a221f9de9bfbfc
    bytes: 23187
  - path: train/formality-control.train.topical_chat.en-fr.en
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.topical_chat.en-fr.en
    sha256: 94741fe6183ec8aea3734cf81ebb5ad380c75614443145d44ade59aa45e0fd5c
    bytes: 22467
  - path: train/formality-control.train.topical_chat.en-fr.formal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.topical_chat.en-fr.formal.annotated.fr
    sha256: 701ae4805eb678cffb8e04c15f9cf6757dbeee2d32e0942445dcb0d994fb4adc
    bytes: 28253
  - path: train/formality-control.train.topical_chat.en-fr.formal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.topical_chat.en-fr.formal.fr
    sha256: 13024e88ab93c1086a4054fc52ad8f2ba09f5c9a9e45309e539cc0c8a2e4ac51
    bytes: 26503
  - path: train/formality-control.train.topical_chat.en-fr.informal.annotated.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.topical_chat.en-fr.informal.annotated.fr
    sha256: c80ca2704670e975ffa8fd1ee02fffb942d44834ebf7986d754e68424f632c4d
    bytes: 27675
  - path: train/formality-control.train.topical_chat.en-fr.informal.fr
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/CoCoA-MT/train/en-fr/formality-control.train.topical_chat.en-fr.informal.fr
    sha256: 457044aa49c03652a413d4ca7715fea9e45013836105e7b88c7fe5e1653e87ca
    bytes: 25918
  - path: DATALICENSE
    url: https://raw.githubusercontent.com/amazon-science/contrastive-controlled-mt/441e23a7c41beeac6329ffdb27d47024eb71b829/DATALICENSE
    sha256: a08ff57744857367fb51f27a06c9877818a102692db72fbe06aaadec4d76e5f3
    bytes: 11350

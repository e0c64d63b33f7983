credit: "A Small Collection of British Fiction, Computational Stylistics Group; public domain"
url: https://raw.githubusercontent.com/computationalstylistics/A_Small_Collection_of_British_Fiction/fb0f828d09becbbd5a9c13b24f17603ea24c178b/
files:
  - {path: corpus/ABronte_Agnes.txt, sha256: 1ee2abcad4fe0a2b31be52f42a0ec19924fabf24405d0aa30ddd198f13481ec6, bytes: 378987}
  - {path: corpus/ABronte_Tenant.txt, sha256: 57c9594cadc4986453d30461b45039e205e2f0b6ccba47c80ed03fdbbd856270, bytes: 930593}
  - {path: corpus/Austen_Emma.txt, sha256: 5162fb0810f1b786b3a9e1907836f31af905e508cb98a1ff073dbb0d4cf6d3c3, bytes: 894304}
  - {path: corpus/Austen_Pride.txt, sha256: 1cfe26104827a5a9b748ba69a57cc8e918f5617894ad2afdc19bcf3541151b8a, bytes: 683758}
  - {path: corpus/Austen_Sense.txt, sha256: dab13947cda631610e1bd4c2a52d450e3e5d5bbb7875d77264a2303e6ba61627, bytes: 678691}
  - {path: corpus/CBronte_Jane.txt, sha256: 7837100c09180f257db5bb0fb980a57f77f9652c6e61e8d1ccd5f8095f8386da, bytes: 1026320}
  - {path: corpus/CBronte_Professor.txt, sha256: bb51e6dbe633fa2c76cf39ca57261f36bec2a90ab49db0c3f36be1a83e67421c, bytes: 506144}
  - {path: corpus/CBronte_Villette.txt, sha256: ed563508ce4c6b66867cb5c0160830f17f8f37d04590e0d5e65db5c05233811c, bytes: 1104704}
  - {path: corpus/Dickens_Bleak.txt, sha256: 24f2954b70ddce1694c3a6dd1ac1712883c78b2f73240ff9d91904cd1c34a6d9, bytes: 1964819}
  - {path: corpus/Dickens_David.txt, sha256: d3a7d98cff516df81ef5847e216822ead44e73577d01f9ff066e0550f20091ae, bytes: 1960784}
  - {path: corpus/Dickens_Hard.txt, sha256: 7c69c69b3ce35a377cfca315b5ce19aa497a0a96356bff70c5c637b08ea1882b, bytes: 572724}
  - {path: corpus/EBronte_Wuthering.txt, sha256: 968dd95c5c83746c5f8d0e92296a934f820c39e12d5973b09a18868ff08ef8a4, bytes: 655011}
  - {path: corpus/Eliot_Adam.txt, sha256: daa192bd59fbfbbadd80e83037f4dc04e3b9dd8a894ab2620a8b0f9371fb7dea, bytes: 1169423}
  - {path: corpus/Eliot_Middlemarch.txt, sha256: 8d38a7b70c14faced117839a2161211b370d59445d045a4bfe43e7486556a07b, bytes: 1803371}
  - {path: corpus/Eliot_Mill.txt, sha256: 7a08f5f7a2f9358100a587ecc7a193c91c9db03171325136a6ee0b9d9dc7afa0, bytes: 1158418}
  - {path: corpus/Fielding_Joseph.txt, sha256: 3482e32dc3e28e64a526ff4fe2d326f2f60d7961a75e28cab76ac8505b480d03, bytes: 772698}
  - {path: corpus/Fielding_Tom.txt, sha256: f0904258705097f5b546deaff4b1f12166cd0deec6c5929f796d4338d5f3902d, bytes: 1961223}
  - {path: corpus/Richardson_Pamela.txt, sha256: f2995b71ac4e0aaf1af49ff34df4ec36b7098b79c59a0ffef274e7c6ab40f57c, bytes: 2333073}
  - {path: corpus/Sterne_Sentimental.txt, sha256: 621db1c59e2812e0bd47cb27f96927d398ac9f10e7e88c670226db0b636e46ca, bytes: 217007}
  - {path: corpus/Sterne_Tristram.txt, sha256: 823b7620066ed7c41ebd95deb55e0e02356e77ab8c78238702bc164fca2df118, bytes: 1042340}
  - {path: corpus/Thackeray_Barry.txt, sha256: cb4b4f98ca3012b8ffbdd257d55b4a75237b9f4da2b97a96d687cf50bcc23f8d, bytes: 702691}
  - {path: corpus/Thackeray_Pendennis.txt, sha256: 3614641418d6ccb4405341153f643d8c27c10ff91ceff52491aba99933540f25, bytes: 1976584}
  - {path: corpus/Thackeray_Vanity.txt, sha256: 61f025dd5f5c7d4e72fd62970e91aa431ecd476eeae417a88266d4f52f88c50b, bytes: 1731407}
  - {path: corpus/Trollope_Barchester.txt, sha256: 55973d87dd0a424857aec065b63476663611544eef9d4b69c6766cc2de126392, bytes: 1096762}
  - {path: corpus/Trollope_Phineas.txt, sha256: 819411107733ede347ecd524bb405cf6d72c45e27ab9768770cf53a5193b34e9, bytes: 1424627}
  - {path: corpus/Trollope_Prime.txt, sha256: 1b850016e174c0e9bec7f48cfa455123e145226c0976ae73b18858eb05c957f9, bytes: 1531923}

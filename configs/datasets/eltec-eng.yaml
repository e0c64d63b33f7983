credit: "ELTeC, by the COST Action Distant Reading; texts public domain, markup CC BY 4.0"
files:
  - path: level1/ENG18872_Lyall.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18872_Lyall.xml
    sha256: a92f95962433d4988dec6ba9eded8ee6579e5ee3aa1f47f32c9be4d96e73f98f
    bytes: 92287
  - path: level1/ENG19011_Jerome.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG19011_Jerome.xml
    sha256: 143f5e26ab9c46ccbaf30179dc0daa9d115adc6a9fe40f357394e73fe41d8c6e
    bytes: 144557
  - path: level1/ENG18951_Ward.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18951_Ward.xml
    sha256: 5b652b7b2218a903f7b75286c6301c752bce7421d225149fe714f77e29c6cd00
    bytes: 154141
  - path: level1/ENG18950_Cross.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18950_Cross.xml
    sha256: 25222e932a82f2354d6d0b9bd2ba2924a0ced7919790fbb785efc86816ed1d1f
    bytes: 155751
  - path: level1/ENG18910_Yeats.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18910_Yeats.xml
    sha256: cfe18f1f1e8f7e5f005421a316fa16402bb26a103ba50cb7dc2cf8e4ffd20e23
    bytes: 155980
  - path: level1/ENG18973_Cholmondeley.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18973_Cholmondeley.xml
    sha256: bc55fa5515ac89fb3a25ae7e8ceb8ae873f59d874da0d3fb2168014bd86a3a87
    bytes: 165591
  - path: level1/ENG18652_Carroll.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18652_Carroll.xml
    sha256: aa645377530c6cd843c37ecb4b0c69320f46e2cc03daf0d9697f4b9301080dbd
    bytes: 171997
  - path: level1/ENG19181_West.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG19181_West.xml
    sha256: 57700a67899c584bdd3a1f4bd8a3e1cdceab635dfca01e737b063ae7a9026696
    bytes: 176282
  - path: level1/ENG19201_Arlen.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG19201_Arlen.xml
    sha256: af3e23dae9d4778bb99f5dfdacbb8437dd30bf3a1bde44b71de2d9c465dc1f97
    bytes: 195263
  - path: level1/ENG18952_Wells.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18952_Wells.xml
    sha256: c52208fa0b5dcf8c1481f9113d3201ca549f62181521028cddaaa4cc7e4f5464
    bytes: 199369
  - path: level1/ENG18702_Jenkins.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18702_Jenkins.xml
    sha256: 39686c6ea36c014f8d200722d591dbcd653463cfb4eb647ad6e690ec5152c273
    bytes: 204686
  - path: level1/ENG18931_Harraden.xml
    url: https://raw.githubusercontent.com/COST-ELTeC/ELTeC-eng/3db3b6738a836f0e1b276b6c9703e42f4297f978/level1/ENG18931_Harraden.xml
    sha256: 6eb8d501e6149d24516cec9d6f39da86eae6d6a0c2aef36e7813ab6e1d06a63c
    bytes: 234424

# French. The plural "vous" cannot be told from the polite one, so it counts as formal.
language: fr

lists:
  masculine-determiner: le un ce du au mon ton son votre notre leur quel aucun chaque
  clitic: me m' te t' le la les l' lui leur y en nous
  hyphenated-pronoun: moi toi le la les lui leur y en nous m' t'
  # Singular imperatives that are nothing else at the start of a sentence.
  imperative: >
    achète aie amène apprends appuie arrête assieds attends choisis clique crois descends devine dis
    dors écoute écris emmène essaie essaye éteins fais finis imagine jette lis mets oublie prends
    profite promets réessaie réfléchis regarde remplis rends réponds reprends reviens sache saisis
    sois sors souviens tais viens
  # Those that are also nouns, or third persons as in "Ajoute une ligne".
  doubtful-imperative: >
    aide ajoute appelle apporte baisse bois bouge cesse cherche commence confirme continue crée demande
    donne entre envoie explique ferme garde joue laisse lave lève mange montre nettoie ouvre parle
    passe pense pose raconte range rappelle rentre répète reste retourne sélectionne touche tourne
    trouve utilise va vérifie
  english-verb: >
    add answer ask be bring buy call check choose click close come confirm continue create do drink eat
    enjoy enter explain find finish follow forget get give go have help hold keep leave let listen look
    make move open pass pay press put read remember repeat say select send show sign sit speak stay
    stop take talk tell think touch try turn type use wait wash watch write

formal:
  - words: vous
    # "Rendez-vous" is nearly always the noun.
    unless: [rendez - _, garde - à - _]
  - words: vous
    when: [vous rendez - _, vous $clitic rendez - _, rendez - _ compte]
  - words: votre vos vôtre vôtres
  - words: "*ez"
    except: allez chez nez assez rez fez merguez suez lez recez
    case: lower
    unless: [_ - vous, toi _, toi et ... _]
  # "Allez !" is said to anyone.
  - words: allez
    unless: [_ - vous, _ $, "_ ,", toi _, toi et ... _]
  - words: faites dites
    when: [^ _, ^ ne _, ^ ne $clitic _, _ - $hyphenated-pronoun]

informal:
  - words: tu
    unless: [s' est|était|soit|être _, me suis _]
  - words: te toi ta tes tien
  - words: t'
    unless: ["- _ il|elle|on"]
  - words: ton
    unless: [$masculine-determiner _, bon|mauvais _, le|du|au même _, de _ $, "de _ ,", demi - _]
  - words: ton
    when: ["- ce|le|leur _"]
  - words: tiens tienne tiennes
    when: [la|les|des|aux _]
    unless: [je la|les _, qu' il|elle|on la|les _]
  - words: $imperative
    when: [^ _, ^ ne|n' _, ^ ne $clitic _]
    unless: [_ - je|t|il|elle|on]
  - words: $imperative $doubtful-imperative excuse pardonne prête tiens suis vas
    when: [_ - $hyphenated-pronoun]
  - words: passe
    when: [^ _ un|une bon|bonne|belle|excellent|excellente|agréable]
  - words: $doubtful-imperative
    when: [^ _, ^ ne|n' _, ^ ne $clitic _]
    unless: [_ de|d'|du|des|à, _ - t|il|elle|on, _ $]
    source-has: [^ $english-verb *, ^ please, ^ don' t]
    weak: true

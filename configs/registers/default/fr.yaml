# French. The plural "vous" cannot be told from the polite one, so it counts as formal.
language: fr

lists:
  masculine-determiner: le un ce du au mon ton son votre notre leur même quel d' aucun chaque
  determiner: $masculine-determiner la l' les une des de cet cette ces ma mes ta tes sa ses vos nos leurs
  clitic: me m' te t' le la les l' lui leur y en nous
  hyphenated-pronoun: moi toi le la les lui leur y en nous m' t'
  # Singular imperatives that are nothing else at the start of a sentence.
  imperative: >
    achète aie ajoute amène appelle apporte apprends appuie arrête assieds attends bois choisis
    clique crois descends devine dis dors écoute écris emmène envoie essaie essaye éteins fais
    finis imagine jette lis mets nettoie oublie prends profite promets réessaie réfléchis regarde
    remplis rends réponds reprends reviens sache saisis sois sors souviens tais viens
  # Those that are also nouns, or third persons as in "Affiche la liste".
  doubtful-imperative: >
    aide baisse bouge cesse cherche commence continue demande donne explique ferme garde joue laisse
    lève mange montre ouvre parle passe pense pose raconte range rappelle rentre répète reste
    retourne touche tourne trouve utilise va vérifie

formal:
  - words: vous
    # "Rendez-vous" is nearly always the noun.
    unless: [rendez - _, garde - à - _]
  - words: vous
    when: [vous rendez - _, vous $clitic rendez - _, rendez - _ compte]
  - words: votre vos vôtre vôtres
  - words: "*ez"
    except: chez nez assez rez fez merguez suez lez recez
    case: lower
    unless: [_ - vous]
  - words: faites dites
    when: ["^ _", "^ ne _", "^ ne $clitic _", _ - $hyphenated-pronoun]

informal:
  - words: tu
    unless: [s' est|était|soit|être _, me suis _]
  - words: te toi ta tes tien
  - words: tienne tiennes
    when: [la|les|des|aux _]
    unless: [il|elle|on|je la|les _]
  - words: t'
    unless: ["- _ il|elle|on"]
  - words: ton
    unless: [$masculine-determiner _, bon|mauvais _, de _ $, "de _ ,", demi - _]
  - words: tiens
    when: [les|des|aux _]
  - words: $imperative
    when: ["^ _", "^ ne|n' _", "^ ne $clitic _"]
    unless: [_ - je|t|il|elle|on]
    weak: true
  - words: $doubtful-imperative
    when: ["^ ne|n' _", "^ ne $clitic _", ^ _ $determiner|bien|à|en|ici|là|avec, "^ _ !"]
    source-lacks: [^ *s]
    weak: true
  - words: $imperative $doubtful-imperative excuse pardonne prête tiens suis vas
    when: [_ - $hyphenated-pronoun]
    weak: true

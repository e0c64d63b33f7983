# German. "Sie" and "Ihr" are polite only with a capital, which says nothing at the start
# of a sentence: there they may mean she, they, her or their. The plural "ihr" is informal.
language: de

lists:
  polite: sie ihnen ihr ihre ihrem ihren ihrer ihres ihrerseits ihretwegen
  english-you: you you' your yours yourself yourselves
  english-they: they they' them their theirs she she' her hers
  plural-verb: >
    sind haben hatten waren werden wurden würden wären hätten können konnten könnten müssen mussten
    müssten sollen sollten wollen wollten dürfen durften möchten mögen wissen brauchen
  # Forms that only "ihr" takes.
  ihr-verb: seid habt wart werdet könnt müsst sollt wollt dürft mögt wisst solltet könntet würdet hattet hättet möchtet wolltet
  du-verb: >
    bist hast warst wirst kannst musst willst sollst darfst magst weißt hattest hättest wärst würdest
    könntest solltest müsstest möchtest wolltest konntest brauchst kennst meinst denkst siehst gehst
  imperative: >
    bleib bring denk entschuldige erzähl geh genieß gib guck hilf hol hör iss komm lass
    lies mach nimm probier ruf sag schau schick schreib setz sieh sprich stell triff trink
    tu vergiss warte wirf zeig klick gebt lasst nehmt seht
  # Imperatives that are also first persons, in full as software spells them.
  long-imperative: >
    aktiviere ändere bestätige erstelle folge füge gehe klicke kontaktiere lade melde öffne prüfe
    tippe überprüfe versuche verwende wähle wende

formal:
  - words: $polite
    case: capital
    unless: [^ _, _ $ihr-verb]
  # Where the English has "you" and nobody else to refer to.
  - words: $polite
    case: capital
    source-has: $english-you
    source-lacks: $english-they
    unless: [_ $ihr-verb, _ ist|hat|war|wird|kann|muss|will|hatte|wurde]
    weak: true
  - words: sie
    case: capital
    when: [_ wissen schon|ja|doch]
    weak: true

informal:
  - words: du dich dir dein deine deinem deinen deiner deines deins deinerseits deinetwegen
    # French names, paths, and the exclamation "Du meine Güte".
    unless: [tour|cirque|lac|mont|val|col|rue|côte|place|musée|château _, / _, _ /, _ meine|liebe|lieber güte|zeit|himmel]
  - words: euch euer eure eurem euren eurer eures
    unless: [_ ehren|majestät|hoheit|gnaden|exzellenz]
  - words: $du-verb
    case: lower
  - words: $ihr-verb
    when: [ihr _, _ ihr, ihr ... _ $, "ihr ... _ ,"]
    case: lower
  - words: $imperative
    when: [^ _, ^ bitte|dann|also _]
    unless: [_ sie|ich|wir]
  - words: halt versuch pass sei
    when: [^ _ auf|mal|bitte|nicht|doch|so|vorsichtig|still]
    weak: true
  - words: $long-imperative
    when: [^ bitte _, ^ _ bitte]
    unless: [_ ich]
    weak: true

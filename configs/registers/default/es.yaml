# Spanish. Subjects are mostly dropped, so verbs carry the register. The forms of "usted"
# are those of he, she and it: they count only where the English source speaks of "you"
# and of nobody else. "Vos" and "vosotros" are informal; the plural "ustedes", which is
# informal in America and formal in Spain, counts as neither.
language: es

lists:
  # Stems of verbs whose present is seldom a noun: habl-as, com-es.
  ar: >
    acab acept acerc acostumbr agreg ahorr alegr alquil am and anim apag apreci arregl asegur atrev
    averigu ayud baj bail busc cambi camin cans cant cen cerr charl cocin coment compar compr confi
    consider contest cuid dedic dej desayun descans dese disfrut dud ech empiez encuentr enseñ entr
    enter enví escuch esper estudi evit explic fum gan gast guard habl imagin import intent invit
    lav levant limpi llam lleg llev llor logr manej mencion mir necesit observ odi olvid opin
    pag pas piens plane practic prefier prepar preocup qued recomiend recuerd regres salt sac
    termin tom toc trabaj trat us utiliz viaj visit acuerd cierr comienz despiert jueg
    aconsej agrad alcanz arruin asust confí cuent gust lament lastim pregunt prest prueb pronunci
    realiz revis seleccion sospech suen tard verific confirm ingres puls
  # Their spellings before "e".
  ar-subjunctive: $ar acerqu apagu busqu dediqu empiec expliqu jueg+u llegu pagu practiqu saqu toqu utilic comienc verifiqu
  er: >
    abr aprend beb com compart comprend conoc corr cre decid deb descubr dic duerm entiend escrib
    hac insist le mantien mient muev obtien parec permit pid pierd pon prefier promet pued quier
    recib refier reconoc respond sab sal sient sigu consigu suel sufr sub tem tien vend vien viv vuelv
    elig oy tra conduc añad ca devuelv huel introduc merec mid pertenec pretend propon recog reconoc
    repit sugier sostien
  # Stems of irregular subjunctives: teng-as.
  subjunctive: >
    teng hag dig pong salg veng vay sep quier pued ve se hay conozc vuelv pid sig sient mient traig
    oig pierd muev crea deb escrib abr viv com beb le decid recib entiend duerm consig obteng manteng
  # Stems of irregular pasts and conditionals: tuv-ieras, podr-ías.
  strong-past: tuv pud hic quis estuv sup hub pus vin v d
  future: podr tendr har dir querr sabr habr pondr saldr vendr
  # Second persons that are as often nouns or adjectives.
  noun: >
    ayudas bajas cenas charlas cocinas compras dudas llamas pagas amas ganas visitas tomas guardas
    limpias esperas cierres bailes viajes pases saques toques sales comas subas miras lavas
    importes enteras cuentas preguntas pruebas sospechas temas despiertas charles andes tardes
  before-verb: no si me lo le qué cuando cuándo cuánto dónde cómo nunca siempre ¿
  tu-verb: >
    eres estás estés has hayas vas ves das eras ibas fueras fueses dijeras tenías querías podías sabías
    habías debías hacías decías creías conocías vivías veías sentías venías serías irías irás estarías
    darías $ar+as|aras|arías $ar-subjunctive+es $er+es|erías|irías $subjunctive+as
    $strong-past+ieras|ieses $future+ías|ás jugarías
  vos-verb: sos tenés querés podés sabés creés pensás venís decís hacés conocés entendés recordás $ar+ás
  usted-verb: >
    está esté ha va ve iba tenía quería podía sabía estaba dijo hizo tuvo pudo vio dio puso vino estuvo
    $ar+a|aba|ó|ará|aría $er+e|ió|erá|ería|iría $future+ía|á jugaba pensaba pensó jugó
  # Verbs whose subject is seldom the listener.
  impersonal: gusta gustó gustaba gustaría importa importaría parece pareció pasa pasó pasará queda suena agrada trata hace
  question-word: qué cómo cuándo dónde cuánto quién no ya me nos lo la le se vez
  informal-imperative: >
    haz ten pon dime dame hazme hazlo dilo ponlo déjame cuéntame mírame ayúdame llámame escúchame
    perdóname inténtalo avísame muéstrame
  formal-imperative: >
    dígame deme déme hágame hágalo déjeme cuénteme disculpe perdone permítame perdóneme discúlpeme
    siéntese asegúrese cuídese manténgase póngase quédese regístrese tenga haga ponga oiga mire espere
    escuche introduzca seleccione ingrese elija pulse inténtelo intente disfrute utilice escriba
    compruebe tome
  english-verb: >
    add answer ask be bring buy call check choose click close come confirm continue create do drink eat
    enjoy enter explain find finish follow forget get give go have help hold keep leave let listen look
    make move open pass pay press put read remember repeat say select send show sign sit speak stay
    stop take talk tell think touch try turn type use wait wash watch write
  english-auxiliary: do did are were have had can could would will should t
  english-others: he he' him his she she' her hers they they' them their theirs its guys

formal:
  - words: usted ud vd
  - words: $formal-imperative
    when: [^ _, ^ no _, por favor _, "por favor , _"]
  - words: tenga disfrute pase
    when: [que _ un|una buen|buena|gran|feliz|excelente]
  - words: su sus suyo suya suyos suyas
    source-has: your|yours
    source-lacks: $english-others
    weak: true
  # A question of knowing, thinking or wanting asks the listener, unless the source says otherwise.
  - words: sabe sabía cree quiere conoce piensa opina desea recuerda entiende prefiere
    when: [¿ _, ¿ qué|no|lo|me _]
    unless: [_ él|ella|alguien|alguno|tu|el|la]
    source-lacks: [does|doesn', did he|she, who|anyone|anybody]
    weak: true
  - words: ha
    when: [¿ _ visto|oído|escuchado|probado|leído|pensado, ¿ alguna vez _]
    source-lacks: has|hasn'
    weak: true
  - words: sabe
    when: [", ya _ ,", "^ ya _ ,", "^ _ ,", ", _ ,"]
    weak: true
  # The verb that opens a question, where the English asks "do you".
  - words: $usted-verb
    except: $impersonal
    when: [¿ _, ¿ $question-word _, ¿ * $question-word _]
    unless: [_ ... ustedes]
    source-has: [$english-auxiliary you]
    source-lacks: [mind|know|think if|where|what|when|who|how|why|whether, guys]
    weak: true
  - words: le
    when: [¿ _ $impersonal, ¿ $question-word _ $impersonal]
    source-has: [$english-auxiliary you]
    source-lacks: $english-others
    weak: true
  # Frequent verbs, each with its English. "Se puede" is impersonal.
  - {words: sabe sabía, source-has: [you know|knew], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: puede podría podrá, source-has: [you can|can'|could|may|might], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: debe debería, source-has: [you should|shouldn'|must|mustn'], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: tiene tenía tendrá tenga, source-has: [you have|had|got|gotta, you' ve|ll, you don' t have], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: quiere quería quiera desea, source-has: [you want|wanted|wanna|wish, you don' t want], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: necesita necesite, source-has: [you need, you don' t need], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: piensa cree, source-has: [you think|believe], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - {words: dice dijo, source-has: [you say|said], source-lacks: $english-others, unless: [se|uno _, se * _], weak: true}
  - words: $ar-subjunctive+e $subjunctive+a
    when: [^ _, ^ no _, ^ no me|lo|la|le|se _, por favor _, "por favor , _"]
    except: entre viaje cierre importe
    source-has: [^ $english-verb *, ^ please, ^ don' t]
    source-lacks: [^ do|have you|i|we|they, ^ let me|him|her|them, let' s]
    weak: true

informal:
  - words: tú tu tus ti te contigo tuyo tuya tuyos tuyas
  - words: vos os vosotros vosotras vuestro vuestra vuestros vuestras
    case: lower
    unless: [mac|chrome _]
  - words: $tu-verb $vos-verb
    except: $noun tomás alegres
    case: lower
    unless: [unos|unas|mis|sus|del|de|estos|estas _, ^ los|las _]
  - words: $noun
    when: [$before-verb _]
    weak: true
  - words: "*aste *iste *áis *éis *asteis *isteis *abais *íais *abas *arás *erás *irás sois vais"
    except: >
      triste existe chiste consiste insiste resiste asiste persiste desiste subsiste coexiste embiste
      reviste despiste alpiste quiste viste contraste desgaste gaste baste traste aplaste malgaste
      conquiste aliste dieciséis veintiséis samuráis jerséis bonsáis sílabas habas babas trabas guayabas
    case: lower
  - words: viste
    unless: [se _]
    weak: true
  # A verb with "te" attached.
  - words: "*arte *erte irte *irte *írte *ándote *iéndote *yéndote *ártelo *értelo *írtelo *ártela *értela *írtela"
    except: >
      parte aparte comparte reparte imparte descarte baluarte estandarte marte contraparte
      suerte muerte fuerte inerte convierte advierte divierte invierte vierte despierte acierte
      revierte pervierte inserte concierte
    case: lower
  - words: >
      vete siéntate cállate cuídate asegúrate quédate levántate ponte hazte mantente acuérdate
      apúrate cálmate relájate imagínate fíjate diviértete despiértate lávate quítate tómate olvídate
      prepárate muévete métete detente aléjate acércate regístrate suscríbete únete
  - words: $informal-imperative
    when: [^ _, por favor _, "por favor , _"]
  # Regular imperatives are spelled like third persons.
  - words: $ar+a $er+e ven sal ve di da sé
    when: [^ _, por favor _, "por favor , _"]
    except: $impersonal ayuda cuenta pregunta prueba compra visita debe puede tiene quiere sabe necesita
    source-has: [^ $english-verb *, ^ please]
    source-lacks: [^ do|have you|i|we|they, let' s]
    weak: true

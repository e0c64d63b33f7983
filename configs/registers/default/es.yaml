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
  er: >
    abr aprend beb com compart comprend conoc corr cre decid deb descubr dic duerm entiend escrib
    hac insist le mantien mient muev obtien parec permit pid pierd pon prefier promet pued quier
    recib refier reconoc respond sab sal sient sigu consigu suel sufr sub tem tien vend vien viv vuelv
    eli+g oy tra conduc
  # Stems of irregular subjunctives: teng-as.
  subjunctive: >
    teng hag dig pong salg veng vay sep quier pued ve se hay conozc vuelv pid sig sient mient traig
    oig pierd muev crea deb escrib abr viv com beb le decid recib entiend duerm consig obteng manteng
  # Stems of irregular pasts and conditionals: tuv-ieras, podr-ías.
  strong-past: tuv pud hic quis estuv sup hub pus vin v d
  future: podr tendr har dir querr sabr habr pondr saldr vendr
  # Present forms that are more often nouns or adjectives.
  noun: >
    ayudas bajas cenas charlas cocinas compras dudas llamas pagas cambias amas ganas visitas tomas
    usas guardas limpias esperas cierres bailes viajes cantes pases dejes entres saques toques sales
    comas bebas subas sigas mires tratas lavas importes gastes andes mires alquiles vendes enteras
    intentas debes dejas
  determiner: >
    el la los las un una unos unas del al de en con por para sin mis tus sus nuestros nuestras estos
    estas esos esas muchos muchas algunos algunas otros otras dos tres varios varias pocas pocos tantas
  clitic: me te se nos lo la le los las les
  before-verb: no que si qué cómo cuándo dónde cuánto cuando nunca ya también siempre me lo le les nos ¿
  tu-verb: >
    eres estás estés has hayas vas ves das eras ibas fueras fueses dijeras tenías querías podías sabías
    habías debías hacías decías creías conocías vivías veías sentías venías debes dejas
    $ar+as|es|abas|aras $er+es $subjunctive+as $strong-past+ieras|ieses $future+ías|ás
    $ar+arías $er+erías|irías serías irías estarías darías jugabas jugarías pensabas
  usted-verb: >
    está esté ha haya va ve da era iba fuera tenía quería podía sabía había debía hacía estaba dijo hizo
    tuvo pudo vio dio puso vino estuvo $ar+a|e|aba|ó|ará|aría $er+e|ió|erá|ería $subjunctive+a
    $strong-past+iera $future+ía|á jugaba pensaba pensó jugó
  # Nouns and impersonal verbs among those forms.
  not-usted-verb: >
    ayuda baja cena charla cocina compra duda llama paga visita toma guarda limpia espera cierre baile
    viaje sale coma importa importe parece pasa pasó pasará pase trata queda sea entre entera
    gasto tema hace hacía había habrá habría haya acaba vaya come
  informal-imperative: haz ten pon ven sal dime dame hazme hazlo dilo ponlo déjame cuéntame mírame ayúdame llámame escúchame perdóname
  formal-imperative: >
    dígame deme déme hágame hágalo déjeme cuénteme disculpe perdone permítame perdóneme discúlpeme
    siéntese asegúrese cuídese manténgase póngase quédese tenga haga ponga oiga mire espere escuche
    introduzca seleccione ingrese elija pulse inténtelo intente disfrute utilice escriba compruebe tome
  english-you: you you' yourself yourselves
  english-others: >
    he he' him his himself she she' her hers herself they they' them their theirs themselves
    tom mary its guys

formal:
  - words: usted ud vd
  - words: su sus suyo suya suyos suyas
    source-has: your|yours
    source-lacks: [his|her|hers|their|theirs|its, guys]
    weak: true
  - words: $formal-imperative
    when: [^ _, "por favor _", "por favor , _"]
    weak: true
  # A question that opens with a verb of knowing or wanting asks the listener.
  - words: sabe sabía cree quiere conoce piensa opina desea necesita recuerda entiende prefiere
    when: [¿ _, ¿ qué|no|lo|me _]
    source-lacks: [$english-others, does|doesn']
    source-has: $english-you
    weak: true
  - words: $usted-verb
    except: $not-usted-verb
    case: lower
    source-has: [you|you']
    source-lacks: $english-others
    weak: true

informal:
  - words: tú tu tus ti te contigo tuyo tuya tuyos tuyas vos os vosotros vosotras vuestro vuestra vuestros vuestras
  - words: $tu-verb
    except: $noun
    case: lower
    unless: [los|las|unos|unas|mis|sus|del|de|estos|estas _]
  - words: $noun
    when: [no|si|me|lo|le|cuando|cuánto|dónde|cómo|nunca|siempre|¿ _]
  - words: "*aste *iste *áis *éis *asteis *isteis *abais *íais *abas *arás *erás *irás sois vais"
    except: >
      triste existe chiste consiste insiste resiste asiste persiste desiste subsiste coexiste embiste
      reviste despiste alpiste quiste viste contraste desgaste gaste baste traste aplaste malgaste
      conquiste aliste dieciséis veintiséis sílabas habas babas trabas guayabas
    case: lower
  - words: viste
    unless: [se _]
    weak: true
  # A verb with "te" attached.
  - words: "*arte *erte *irte *írte *ándote *iéndote *yéndote *ártelo *értelo *írtelo *ártela *értela *írtela"
    except: >
      arte parte aparte comparte reparte imparte descarte baluarte estandarte marte contraparte
      suerte muerte fuerte inerte convierte advierte divierte invierte vierte despierte acierte
      revierte pervierte inserte concierte
    case: lower
  - words: >
      vete siéntate cállate cuídate asegúrate quédate levántate date ponte hazte mantente acuérdate
      apúrate cálmate relájate imagínate fíjate diviértete despiértate lávate quítate tómate olvídate
      prepárate muévete métete detente aléjate acércate regístrate suscríbete únete
  - words: $informal-imperative
    when: [^ _, "por favor _", "por favor , _"]
    weak: true

# Czech. Subjects are mostly dropped, so verbs carry the register: -š and "jsi" against
# -te and "jste". The plural "vy" cannot be told from the polite one, and counts as formal.
language: cs

lists:
  imperative: >
    běž buď čekej dej dělej drž dívej jdi jeď kup měj mluv mlč najdi napiš nech odejdi odpověz odpusť
    otevři ukaž pamatuj piš počkej podej podívej pojď pomoz poslouchej pospěš posaď pověz přečti přestaň
    přijď přines promiň řekni sedni udělej vem vezmi vrať vstaň vstávej vyber zadej zapomeň zavolej zavři
    zkontroluj zkus zůstaň klikni použij zvol potvrď otoč zvedni zabal trap vypni zapni ulož přihlas přelož dovol věř boj zapomínej říkej choď plač
  # Words that end like a second person and are none.
  not-a-verb: >
    náš váš spíš nejspíš tomáš lukáš mikuláš tobiáš matyáš jonáš eliáš tadeáš jidáš ježíš
    aleš beneš guláš mariáš mesiáš rubáš mikeš veš faleš keš heš

formal:
  - words: vy vás vám vámi váš vaše vašeho vašemu vaší vaším vašem vaši vašich vašim vašimi
  - words: jste nejste byste abyste kdybyste
  - words: >
      *áte *íte *ete *ěte *jte *ňte *ďte *ťte *řte *žte *šte *čte *zte *lte *mte *pte *bte *vte *ste *hte
    except: >
      čte přečte nečte nepřečte dočte kvete rozkvete vykvete plete splete zamete mete roste neroste
      vyroste poroste vzroste naroste doroste dítěte kotěte štěněte zvířete kuřete děvčete knížete hraběte
      rajčete prasete telete batolete vnoučete mláděte poupěte koštěte dvojčete pete
    case: lower

informal:
  - words: tě tebe tobě tebou tvůj tvá tvé tvoje tvého tvému tvém tvým tvou tvoji tvojí tví tvých tvými
  # "Ti" and "ty" are also "those".
  - words: ti
    unless: [^ _, "_ , kteří|kdo", _ lidé|druzí|ostatní|dva|samí|nejlepší|muži, jsou|byli|všichni|jako|než|i _]
    weak: true
  - words: ty
    when: [_ $, _ jsi|nejsi|ses|sis|bys, jsi _, _ sám|sama|taky]
    weak: true
  - words: jsi nejsi seš ses sis bys abys kdybys kdes cos žes tys
  - words: "*áš *íš *eš"
    except: $not-a-verb
    case: lower
  # A past tense with "jsi" attached: "měls".
  - words: "*als *ěls *ils *yls *els *las"
    except: hlas nahlas ohlas souhlas nesouhlas rozhlas vlas klas atlas věhlas
    case: lower
    weak: true
  - words: $imperative ne+$imperative
    except: boj buď
    when: [^ _, ^ tak|jen|nikdy|prosím|teď|raději _, "prosím , _"]
  - words: "*ej *uj"
    except: olej prodej výdej hokej displej kolej obličej alej trofej esej andrej sergej okej hej jej
    when: [^ _, ^ tak|jen|nikdy|prosím|teď|raději _, "prosím , _"]
    case: lower
    weak: true
  - words: buď
    when: [^ _]
    unless: [_ ... nebo|anebo]
    weak: true

package sentence

import (
	"strings"

	"github.com/isogloss/isogloss/internal/text/lang"
)

// rules say what a full stop means in one language. Words are listed without their last stop.
type rules struct {
	titles    set // never end a sentence; matched as written, since "MM" is not "mm"
	links     set // never end a sentence, in any letter case
	numbering set // do not end one before a number
	finals    set // end one only before an opener, as initials do
	openers   set // capitalised only at the start of a sentence

	dottedOrdinals bool // "3." means third
	semicolonAsks  bool // ";" is the question mark
}

type set map[string]bool

func setOf(words string) set {
	members := set{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// wordLists are what a language adds to the words that most languages share.
type wordLists struct{ titles, links, numbering, finals, openers string }

func newRules(lists wordLists, dottedOrdinals bool) *rules {
	return &rules{
		titles:         setOf("Mr Mrs Ms Dr Prof St MR MRS DR mr mrs dr prof " + lists.titles),
		links:          setOf("e.g i.e cf vs viz " + lists.links),
		numbering:      setOf("no nr p pp art fig vol ca tel " + lists.numbering),
		finals:         setOf(lists.finals),
		openers:        setOf(lists.openers),
		dottedOrdinals: dottedOrdinals,
	}
}

var (
	commonRules  = newRules(wordLists{}, false)
	ordinalRules = newRules(wordLists{}, true)
	greekRules   = &rules{links: setOf("κ κα π.χ δηλ βλ"), numbering: setOf("σελ αρ"), semicolonAsks: true}
	// These write a Latin initial as its name, in one or two syllables.
	devanagariRules = newRules(wordLists{
		titles:    "डॉ डा श्री श्रीमती सुश्री कु सौ प्रो प्रा पं स्व मो मि ए बी सी डी एफ जी एच आई जे एल एम एन पी क्यू आर एस टी यू वी डब्ल्यू",
		links:     "उदा रु कि.मी",
		numbering: "पृ सं क्र नं",
	}, false)

	languageRules = map[string]*rules{
		"en": newRules(wordLists{
			titles:    "Messrs Mme Mlle Rev Revd Hon Rt Gen Col Maj Capt Lt Lieut Sgt Cpl Adm Gov Sen Rep Pres Supt Insp Fr Mt Ft",
			links:     "v approx incl esp",
			numbering: "nos para paras ch chap sec sect eq figs vols c est ext rs jan feb mar apr jun jul aug sep sept oct nov dec",
			finals:    "etc inc ltd co corp bros jr sr esq al dept univ ave blvd rd ed eds ibid",
			openers: "The This That These Those There Then It Its He She We They You I His Her Our Their My But And So Yet " +
				"However In On At As If When While What Why How Who For After Before Now An Some Many Most Mr Mrs",
		}, false),
		"fr": newRules(wordLists{
			titles:    "M MM Mme Mmes Mlle Mlles Mgr Me Pr Ste",
			links:     "ex c.-à-d env av apr resp",
			numbering: "n chap t éd al janv févr avr juil sept oct nov déc",
			finals:    "etc cie bd ibid hab",
			openers: "Le La Les L Un Une Il Ils Elle Elles On Nous Vous Je J Ce C Cet Cette Ces Cela Mais Et Or Donc En Dans " +
				"Pour Par Si Quand Après Depuis Puis",
		}, false),
		"es": newRules(wordLists{
			titles:    "Sr Sra Sres Sras Srta Dra Dña Lic Ing Gral Excmo Excma Sto Sta Av Avda EE",
			links:     "ej aprox",
			numbering: "pág págs núm cap",
			finals:    "etc ud uds vd vds uu cía",
			openers:   "El La Los Las Un Una Él Ella Yo Este Esta Esto Eso Pero En Por Para Si No Se Es Cuando",
		}, false),
		"pt": newRules(wordLists{
			titles:    "Sr Sra Srs Srta Dra Profa Eng Exmo Exma Av Sto Sta",
			links:     "ex aprox",
			numbering: "pág págs n cap séc",
			finals:    "etc ltda lda cia",
			openers:   "Os As Um Uma Ele Ela Eles Eu Este Esta Isso Mas Em No Na Por Para Se Não Quando",
		}, false),
		"it": newRules(wordLists{
			titles:    "Sig Sigg Dott Avv Ing On Sen Mons sig dott avv on",
			links:     "es cfr",
			numbering: "pag pagg n cap",
			finals:    "ecc",
			openers:   "Il Lo La Gli Le Un Una Questo Questa Ma In Per Se Non Si Quando",
		}, false),
		"de": newRules(wordLists{
			titles:    "Hr Fr Dipl Ing",
			links:     "z z.b d d.h u u.a v bzw vgl ggf evtl inkl sog bspw ca geb zzgl gem",
			numbering: "s abs abb bd kap jan feb aug sept okt nov dez",
			finals:    "usw etc mio mrd str jh hrsg co",
			openers: "Der Die Das Den Dem Ein Eine Er Sie Es Wir Ich Man Dies Diese Dieser Aber Und Doch Dann Danach Im In Am " +
				"Auf Bei Mit Nach Wenn Als Auch",
		}, true),
		"nl": newRules(wordLists{
			titles:    "Dhr Mevr Drs Ir dhr mevr drs ir",
			links:     "bijv bv o.a d.w.z m.b.t t.o.v zgn",
			numbering: "blz",
			finals:    "enz etc",
			openers:   "Het Een Hij Zij Ze Wij We Ik Dit Dat Deze Maar En In Op Als Er",
		}, false),
		"cs": newRules(wordLists{
			titles:    "Ing Mgr Bc MUDr JUDr PhDr RNDr Doc doc ing p sv",
			links:     "např tzv tj tzn resp popř mj cca př ul nám",
			numbering: "č s str r odst obr tab",
			finals:    "atd apod aj mil mld tis",
			openers:   "To Ten Ta Tento Tato Je Ale Na Ve Po Pak Když Podle Já On Ona My",
		}, true),
		"ru": newRules(wordLists{
			links:     "т т.е т.к напр см ул им проф акад тов св",
			numbering: "с стр рис табл д ст",
			finals:    "г гг т.д т.п др руб тыс млн",
			openers:   "Он Она Они Мы Я Это Но На По Если Когда",
		}, false),
		"el": greekRules,
		"hi": devanagariRules,
		"mr": devanagariRules,
		"ne": devanagariRules,
	}

	dottedOrdinalLanguages = setOf("bs da et fi fo hr hu is lv nb nn no pl sk sl sr tr")
)

// KnowsAbbreviations reports whether a language has a list of its own.
func KnowsAbbreviations(language string) bool { return languageRules[lang.Base(language)] != nil }

func rulesFor(language string) *rules {
	base := lang.Base(language)
	if r, ok := languageRules[base]; ok {
		return r
	}
	if dottedOrdinalLanguages[base] {
		return ordinalRules
	}
	return commonRules
}

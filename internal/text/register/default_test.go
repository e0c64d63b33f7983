package register

import (
	"os"
	"strings"
	"testing"
)

func shipped(t testing.TB, set, language string) *Rules {
	t.Helper()
	rules, err := Load(os.DirFS("../../../configs"), set, language)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// checkLabels takes our own sentences, each with its English after " < " where that matters.
func checkLabels(t *testing.T, rules *Rules, cases map[Label][]string) {
	t.Helper()
	for want, sentences := range cases {
		for _, sentence := range sentences {
			target, source, _ := strings.Cut(sentence, " < ")
			if got := rules.Label(source, target); got != want {
				t.Errorf("%q is %s by %v, want %s", sentence, got, rules.Markers(source, target), want)
			}
		}
	}
}

func TestFrench(t *testing.T) {
	checkLabels(t, shipped(t, DefaultRules, "fr"), map[Label][]string{
		Formal: {
			"Où êtes-vous\u202f?", "Votre grue bloque le quai.", "Rangez les rames.", "Dites-moi l'heure de la marée.",
			"VOUS ÊTES SUR LE QUAI", "Ce kayak est le vo\u0302tre.", "Vous rendez-vous au phare ?", "Allez au phare.",
			"Les polders êtes-<b>vous</b>", "{n, plural, one {Vous avez un colis} other {Des colis}}",
		},
		Informal: {
			"Le phare t’attend.", "On t' attend au phare.", "Est-ce ton kayak ?", "Ces rames sont les tiennes.",
			"Prends la rame.", "Passe-moi la rame.", "Allez, tu rames bien.", "Zoé et toi ramez bien.",
			"Ferme la cabine. < Close the cabin.", "-- Tu rames ?", "Oui--tu rames.", "Prends ton/ta/tes rames.", "Ce kayak est à toi\u00a0!",
			"T&es rames", "To_n kayak", "T~a rame", `On t\'attend.`, "On t''attend.", "On t&#39;attend.", `Ohé\ntu rames`, "%1$s t&apos;attend",
		},
		Mixed: {"Clique ici pour voir votre colis.", "Tu peux signer, s'il vous plaît."},
		Neutral: {
			"", "Le rendez-vous est au phare.", "Je tiens la rame.", "Il a changé de ton.", "Le ton monte sur le quai.",
			"Y a-t-il assez de place chez Gomez ?", "Les bêtes et les fêtes.", "Le moteur s'est tu.", "Il faut que ça tienne.",
			"Ferme la cabine. < Closes the cabin.", "Voir https://example.org/tu/vous", `<a href="/ta">Carte</a> {{ tu }} %(vos)s`,
			"Écrire à tu@example.org", "--continue ne prend rien", "Voir /usr/ta/bin ou ~/tes/cartes", "Les cartes sont faites.", "Un t-shirt bleu.", "Ta&ille", "Ta_bleau", "Te~xte", "Ta&amp;ille", "%tes% ${ton} $tu %{ta} {ta, number}",
		},
	})
}

func TestSpanish(t *testing.T) {
	checkLabels(t, shipped(t, DefaultRules, "es"), map[Label][]string{
		Formal: {
			"El faro es para usted.", "¿Rema Ud. mucho?", "Seleccione un muelle.", "Por favor, espere en el faro.",
			"Su barca está lista. < Your boat is ready.", "¿Tiene remos? < Do you have oars?", "¿Sabe remar?",
			"Puede remar aquí. < You can row here.", "Abra la escotilla. < Open the hatch.",
		},
		Informal: {
			"¿Tienes remos?", "Remaste muy bien.", "Voy a llevarte al faro.", "Siéntate en la barca.", "¿Remáis hoy?",
			"¿Querés remar?", "No toques el remo.", "¿Cuándo compras la barca?", "Abre la escotilla. < Open the hatch.",
			"Sabes que su barca flota. < You know your boat floats.",
		},
		Mixed: {"Usted olvidó tu remo."},
		Neutral: {
			"No sé si el té está listo.", "Su barca está lista.", "Su barca está lista. < Her boat is ready.",
			"Se puede remar aquí. < You can row here.", "Las compras del martes.", "Es una parte triste y fuerte.",
			"Tomás rema.", "¿Sabe remar? < Does he know how to row?", "Abre la escotilla. < Opens the hatch.", "¿Reman ustedes?",
		},
	})
}

func TestGerman(t *testing.T) {
	checkLabels(t, shipped(t, DefaultRules, "de"), map[Label][]string{
		Formal: {
			"Rudern Sie gern?", "Das ist Ihr Ruder.", "Das Boot gehört Ihnen.", "Du meine Güte, rudern Sie schnell!",
			"Sie rudern gut. < You row well.", "Ihr Boot ist da. < Your boat is here.",
		},
		Informal: {"Ruderst du gern?", "Dein Boot ist da.", "Habt ihr Ruder?", "Das Boot gehört euch.", "Nimm das Ruder.", "Bitte wähle ein Boot."},
		Mixed:    {"Nehmen Sie dein Ruder."},
		Neutral: {
			"Sie rudern gut.", "Sie rudern gut. < They row well.", "Heute rudern sie mit ihr.", "Es regnet. Ihr Boot ist nass.",
			"Er sagte: „Sie rudern gut.“", "HEUTE RUDERN SIE", "Ein Lied von der Tour du Lac.", "Es sei spät.",
		},
	})
}

// Czech has no labelled set, so these sentences go through the paradigms.
func TestCzech(t *testing.T) {
	checkLabels(t, shipped(t, DefaultRules, "cs"), map[Label][]string{
		Formal: {
			"Vy na lodi?", "Loď čeká na vás.", "Veslo patří vám.", "Pluji s vámi.", "To je váš člun.", "To je vaše veslo.",
			"Bez vašeho člunu.", "K vašemu člunu.", "S vaší lodí.", "S vaším člunem.", "O vašem člunu.", "Vidím vaši loď.",
			"U vašich lodí.", "K vašim lodím.", "S vašimi vesly.", "Kde jste vesloval?", "Nejste na molu?", "Vesloval byste?",
			"Chci, abyste vesloval.", "Kdybyste vesloval!", "Máte veslo?", "Vidíte maják?", "Veslujete rád?", "Budete na molu?",
			"Veslujte pomalu.", "Pojďte na molo.", "Promiňte.", "Zavřete kajutu.", "Nechte to na molu.",
		},
		Informal: {
			"A co ty?", "Vidím tě.", "Dám ti veslo.", "Čekám na tebe.", "Jdu k tobě.", "Pluji s tebou.", "To je tvůj člun.",
			"To je tvá loď.", "To je tvoje veslo.", "Bez tvého člunu.", "K tvému člunu.", "O tvém člunu.", "S tvým člunem.",
			"S tvou lodí.", "U tvých lodí.", "S tvými vesly.", "Kde jsi vesloval?", "Nejsi na molu?", "Kde ses učil veslovat?",
			"Vzal sis veslo?", "Vesloval bys?", "Chci, abys vesloval.", "Kdybys vesloval!", "Máš veslo?", "Vidíš maják?",
			"Vesluješ rád?", "Vesluj pomalu.", "Pojď na molo.", "Nezapomeň veslo.", "Kdes vesloval?", "Veslovals dnes?",
		},
		Mixed: {"Máš vaše veslo?"},
		Neutral: {
			"Náš člun je spíš malý.", "Tomáš vaří guláš.", "Ty lodě jsou staré.", "Ti, kteří veslují, vyhrají.",
			"Kapitán čte a strom roste.", "Veslo toho dítěte.", "Ještě vesluje po městě.", "Olej je v kajutě.", "Buď loď, nebo člun.",
		},
	})
}

func TestPaperRulesKeepTheirFalseHitsAndMisses(t *testing.T) {
	checkLabels(t, shipped(t, PaperRules, "fr"), map[Label][]string{
		Formal:   {"Le rendez-vous est au phare."},
		Informal: {"Je tiens la rame.", "Le ton monte."},
		Neutral:  {"Le phare t'attend.", "Rangez les rames.", "Les bêtes."},
	})
	checkLabels(t, shipped(t, PaperRules, "es"), map[Label][]string{
		Formal:  {"Se rema aquí. < You row here.", "Para Ud. < For you."},
		Neutral: {"Se rema aquí. < One rows here.", "Usted y él. < You and him.", "Sé que el té flota. < You know tea floats."},
	})
}

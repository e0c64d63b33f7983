package register

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func own(text, language string) (*Rules, error) {
	return Compile(os.DirFS("../../../configs"), "own.yaml", []byte(text), language)
}

func TestUsersExtendTheShippedRules(t *testing.T) {
	rules, err := own(`
extends: default
lists: {imperative: rame}
ignore: [Chez Vous]
informal: [coucou]
formal:
  - {words: monsieur|madame, when: "^ _ ,"}
`, "fr_CA")
	if err != nil {
		t.Fatal(err)
	}
	checkLabels(t, rules, map[Label][]string{
		Formal:   {"Madame, le quai est là.", "Le quai est à vous."},
		Informal: {"Coucou !", "Rame plus vite.", "Prends le bac.", "Tu dînes au Chez Vous ?"},
		Neutral:  {"Madame Roux rame."},
	})
	if rules.Digest == shipped(t, DefaultRules, "fr").Digest {
		t.Error("extended rules have the digest of the shipped ones")
	}
}

func TestNotation(t *testing.T) {
	rules, err := own(`
lists: {stem: zing vaar}
formal:
  - {words: $stem+t|de, unless: [niet ... _]}
  - {words: "*lijk", except: eerlijk, when: [_ * $]}
  - {words: u, case: capital, source-lacks: letter u}
informal:
  - {words: hoi, weak: true}
`, "nl")
	if err != nil {
		t.Fatal(err)
	}
	checkLabels(t, rules, map[Label][]string{
		Formal:   {"vaarde", "Niet nu. Men zingt", "vrolijk lied.", "U", "U < you", "hoi, zingt"},
		Informal: {"hoi"},
		Neutral:  {"zing", "niet dat men zingt", "eerlijk lied", "lijk lied", "vrolijk lied hier", "u", "U < the letter U"},
	})
}

func TestMistakesInRulesNameTheirPlaceAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"formal:\n  - {word: u}":                  `own.yaml:2: unknown key "word"`,
		"formal:\n  - {words: u, when: [dank u]}": `own.yaml:2: "dank u" does not say where the word stands`,
		"formal: [$verbs]":                        `no list is named "verbs"`,
		"formal: [rendez-vous]":                   "can never match",
		"formal: [{words: u, case: upper}]":       `unknown case "upper"`,
		"formal: [{words: u, when: ... a ... _}]": "only once",
		"lists: {a: $a}\nformal: [$a]":            "contains itself",
		"language: de\nformal: [u]":               "has rules for de, and the text is in nl",
		"extends: default":                        "use one of cs, de, es, fr",
		"extends: mine":                           `unknown rules "mine"`,
		"language: nl":                            "has no rules",
		"lists: {a: a b c d e f g h i j}\nformal: [$a+$a+$a+$a+$a+$a+$a]": "more than 1000000 forms",
	} {
		if _, err := own(text, "nl"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "own.yaml") {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestMarkersKeepTheirSpelling(t *testing.T) {
	got := shipped(t, DefaultRules, "FRA").Markers("", "Voyez : on T’attend.")
	if want := []Marker{{"Voyez", Formal}, {"T’", Informal}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLabelsIgnoreNormalisationAndKindsOfSpace(t *testing.T) {
	rules := shipped(t, DefaultRules, "fr")
	words := strings.Fields("vous vôtre êtes tes écoute le ton rendez-vous t'aime ? . Ramez chez")
	rapid.Check(t, func(t *rapid.T) {
		chosen := rapid.SliceOf(rapid.SampledFrom(words)).Draw(t, "words")
		space := rapid.SampledFrom([]string{"  ", "\u00a0", "\u202f", "\t"}).Draw(t, "space")
		plain, varied := strings.Join(chosen, " "), norm.NFD.String(strings.Join(chosen, space))
		if a, b := rules.Markers("", plain), rules.Markers("", varied); !slices.Equal(a, b) {
			t.Fatalf("%q has %v and %q has %v", plain, a, varied, b)
		}
	})
}

func FuzzRules(f *testing.F) {
	f.Add("lists: {a: x y}\nignore: [x z]\nformal: [{words: $a+s|t *ez, when: ['^ ... _ * $'], source-has: ^ you}]", "You", "<b>Xs</b> {a} %(b)s t' a-z http://x.")
	f.Fuzz(func(t *testing.T, text, source, target string) {
		rules, err := own(text, "fr")
		if err == nil && rules.Label(source, target) != LabelOf(rules.Markers(source, target)) {
			t.Error("the label disagrees with the markers")
		}
	})
}

package token

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTypographiesComeOutAlike(t *testing.T) {
	for _, c := range []struct {
		language, want string
		printed        []string
	}{
		{"en", `"The boys' hats," he said — 'tis "very" fine... isn't it?`, []string{
			`'The boys' hats,' he said--'tis 'very' fine. . . isn't it?`,
			"“The boys’ hats,” he said—’tis “_very_” ﬁne… isn’t it?",
			"‘The boys’ hats,’ he said – ’tis ‘ve\u00adry’ fine... isn´t it\u00a0?",
			"``The boys' hats,'' he said - 'tis ``very'' fine... isn't it?"}},
		{"en", `"But —" said Caesar, 1850-99, of New_York.`, []string{`'But--' said Cæsar, 1850–99, of _New_York_.`, "“But — ” said Caesar, 1850‐99, of New_York."}},
		{"fr", `Il dit: "l' œuvre d'été", oui!`, []string{"Il dit\u00a0: «\u202fl’ œuvre d’e\u0301té\u202f», oui !", `Il dit : "l' oeuvre d'été", oui!`}},
		{"de", `Er sagte "Hallo" und ging.`, []string{"Er sagte »Hallo« und ging.", "Er sagte „Hallo“ und ging."}},
		{"zh", `他说"你好"了`, []string{"他说「你好」了", "他说“你好”了", "他说‘你好’了"}},
		{"ar", "الكتاب هنا", []string{"\u202bالكتـــاب\u200c هنا\u202c"}},
		{"he", `צה"ל ג'ירפה`, []string{"צה״ל ג׳ירפה"}},
		{"grc", "ἀλλ' ἐγώ", []string{"ἀλλ᾽ ἐγώ", "ἀλλ’ ἐγώ"}},
		{"en", "(a window\nor two?)", []string{"(a win¬\ndow or two ?)", "(a win\u00ad\r\n  dow or two?)"}},
		{"fr", `" — Oui"`, []string{"« - Oui »", "«—Oui»"}},
		{"da", "— Æble :-) -3\n\nnæste", []string{"- Æble :-) −3\n\nnæ\u00ad\nste"}},
	} {
		for _, printed := range append(c.printed, c.want) {
			if got := Normalise(printed, c.language); got != c.want {
				t.Errorf("%s gave\n%s, want\n%s", printed, got, c.want)
			}
		}
	}
}

func FuzzNormalise(f *testing.F) {
	f.Add("'The boys' hats,' he said--'tis _so_. . . « a »\n\n\"")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || !isASCII(text) {
			Normalise(text, "fr")
			return
		}
		letters := func(text string) string {
			return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) }), "")
		}
		straight := Normalise(text, "en")
		if curly := Normalise(strings.NewReplacer("'", "’", `"`, "”").Replace(text), "en"); curly != straight || letters(straight) != letters(text) {
			t.Fatalf("%q and, with curly quotes, %q", straight, curly)
		}
	})
}

func Example() {
	text := Normalise("‘L’ÉTÉ—_enﬁn_ !’", "fr")
	fmt.Println(text, For("fr").Words(text))
	// Output: "L'ÉTÉ — enfin!" [l été enfin]
}

func TestWordsOfMixedScriptsAndGreekWildcards(t *testing.T) {
	for _, c := range [][3]string{{"zh", "卡拉OK 很好，T恤 3月 3.5万 ok", "卡拉ok 很好 t恤 3月 3.5万 ok"}, {"el", "σ'αυτό σ' αυτό", "σ αυτό σ αυτό"}} {
		if got := strings.Join(For(c[0]).Words(c[1]), " "); got != c[2] {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
	for word, entry := range map[string]string{"προσοχή": "προσ*", "προς": "ΠΡΟΣ*", "οδός": "*ς"} {
		if pattern := For("el").Patterns(entry)[0]; !Fits(pattern, word) {
			t.Errorf("%s does not fit %s", word, pattern)
		}
	}
}

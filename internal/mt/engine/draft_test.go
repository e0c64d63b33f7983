package engine

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/text/message"
)

// through translates a segment with a model that cannot read ñ, ☃, ’ or braces.
func through(segment string, model func(string) string) Translation {
	known, sentences := map[string]Translation{}, splitAroundPlaceholders(segment, "en")
	for _, source := range sentences {
		for d, done := (&draft{source: source}), false; !done; {
			answers := map[string]answer{}
			for _, question := range d.ask() {
				unknown := strings.Map(func(r rune) rune { return map[bool]rune{true: r, false: -1}[strings.ContainsRune("ñ☃’{}", r)] }, question)
				if hasLetter(question) {
					answers[question] = answer{Translation{Text: model(question)}, unknown}
				}
			}
			known[source], done = d.read(answers)
		}
	}
	return join(sentences, known)
}

func TestWhatIsKeptGoesWhereTheModelPutsIt(t *testing.T) {
	model := strings.NewReplacer(
		"X1 owns X2.", "X2 est à X1.", "731 owns 742.", "742 est à 731.", `Click "here" now.`, "Cliquez « ici » vite.",
		"owns", "possède", "Hello", "Bonjour", "don't", "pas",
	).Replace
	for source, want := range map[string]string{
		"{who} owns {what}.":                     "{what} est à {who}.",
		"%1$s owns %2$d.":                        "%2$d est à %1$s.",
		"%s owns %d.":                            "%s possède %d.", // another order would crash the program
		`Click <a href="a. B">here</a> now.`:     `Cliquez <a href="a. B">ici</a> vite.`,
		"<p>Hello X1 and {0}</p>":                "<p>Bonjour X1 and {0}</p>",
		"Hello Muñoz, don’t ☃":                   "Bonjour Muñoz, pas ☃",
		"Hello %dkg &amp; me@example.org \uFFFC": "Bonjour %dkg &amp; me@example.org \uFFFC",
		"<b>{0}</b>: %s":                         "<b>{0}</b>: %s",
	} {
		if got := through(source, model); got.Text != want {
			t.Errorf("%s gave %q, want %q", source, got.Text, want)
		}
	}
}

func TestTheModelSeesNoCode(t *testing.T) {
	for _, c := range [][]string{ // prose, code, prose, ...
		{"over ", "&gt; 90", "% or ", "☃1.5", " kg"},
		{"run ", "`git commit`", " with ", "--dry-run", " on ", "/etc/a/b.conf", ". or ", `C:\users\name`, " and ", "max_size", ""},
		{"see ", "ftp://a.org/b", ", ", "example.org/new", " or ", "mailto:a@b.org?subject=c", " or ", "@string/name", " or ", "<https://a.org>", " too"},
		{"save under ", "~/notes", " or ", "./run", " or ", "../été/a", " or ", "/tmp", " or ", `~\notes`, " or ", "$HOME/notes", ". then wait...and see"},
		{"open ", "docs/guide.md", " or ", "*.txt", " or ", ".bashrc", " or ", `\\nas\share\a`, " or ", `%AppData%\tool`, " for ", "{0}", "/month"},
		{"hello ", "#{user.name}", " and ", "<%= user %>", " and ", ":name", " and ", "{user name}", " and ", "$t(key)", ""},
		{"on ", "%b %d", " read ", "%<PRIu64>", " of ", "%w", " now", `\u2026`, " then", `\n`, "stop ", "<!-- note -->", " here"},
		{"read ", "[", "this", "](docs/a_(b).md)", " or ", "**", "that", "**", " or ", "_", "it", "_", " or ", "[b]", "me", "[/b]", " and/or/not 2*3*4 a--b"},
	} {
		var want strings.Builder
		for i, part := range c {
			if i%2 == 0 {
				part = strings.ToUpper(part)
			}
			want.WriteString(part)
		}
		got := through(strings.Join(c, ""), func(question string) string {
			if regexp.MustCompile(`X\d \d`).MatchString(question) {
				t.Errorf("a model would drop the number in %q", question)
			}
			return strings.ToUpper(question)
		})
		if got.Text != want.String() || slices.Contains(got.Notes, "pieces") {
			t.Errorf("got %+v, want %q", got, &want)
		}
	}
}

func TestNoModelLosesAPlaceholder(t *testing.T) {
	parts := []string{"word", "Other", "X1", "731", " ", " ", ". ", ",", `"`, "☃", "niño", " %s ", " %d ", "{name}", "<b>", "</b>", " https://a.org/b "}
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 14).Draw(t, "source"), "")
		got := through(source, func(question string) string {
			words := rapid.Permutation(strings.Fields(question+" mot")).Draw(t, "order")
			return strings.Join(append(words, words[0])[rapid.IntRange(0, 1).Draw(t, "from"):len(words)+rapid.IntRange(0, 1).Draw(t, "to")], " ")
		}).Text
		for _, part := range []string{"☃", "niño", "%s", "%d", "{name}", "<b>", "</b>", "https://a.org/b"} {
			if strings.Count(got, part) != strings.Count(source, part) {
				t.Fatalf("%q gave %q", source, got)
			}
		}
		if !slices.Equal(inFixedOrder(source), inFixedOrder(got)) {
			t.Fatalf("%q gave %q", source, got)
		}
	})
}

func inFixedOrder(text string) (found []string) {
	for _, p := range message.Placeholders(text) {
		if p.Tag || text[p.Start] == '%' {
			found = append(found, text[p.Start:p.End])
		}
	}
	return found
}

func TestAModelWithSeveralTargetsIsToldWhich(t *testing.T) {
	tokens := []string{">>cmn<<", ">>cmn_Hans<<", ">>cmn_Hant<<", ">>fr_CA<<", ">>fra<<", ">>nob<<", ">>pob<<", ">>por<<", ">>srp_Cyrl<<", ">>srp_Latn<<"}
	for base, want := range map[Base]string{
		{Target: "fr"}: ">>fra<< ", {Target: "pt"}: ">>por<< ", {Target: "zh"}: ">>cmn_Hans<< ", {Target: "sr"}: ">>srp_Cyrl<< ",
		{Target: "nb"}: ">>nob<< ", {Target: "pt", Prefix: ">>pob<< "}: ">>pob<< ",
		{Target: "pt", Variety: "pt_BR"}: ">>pob<< ", {Target: "pt", Variety: "pt-PT"}: ">>por<< ", {Target: "fr", Variety: "fr-CA"}: ">>fr_CA<< ",
		{Target: "zh", Variety: "zh_TW"}: ">>cmn_Hant<< ", {Target: "sr", Variety: "sr@latin"}: ">>srp_Latn<< ",
		{Target: "cs"}: "", {}: "", {Target: "fr", Prefix: ">>fr<< "}: "",
	} {
		if got, err := targetPrefix(base, tokens); got != want || (err != nil) != (want == "") {
			t.Errorf("%+v gave %q, %v", base, got, err)
		}
	}
}

func TestAMessageKeepsItsLayout(t *testing.T) {
	e, model, requests := toy(t)
	for source, want := range map[string]string{
		"  you\n\n\tyou\r\n":                     "  vous\n\n\tvous\r\n",
		"can\nyou go":                            "can vous go",
		"you one|you {{ a|b }}":                  "vous one|vous {{ a|b }}",
		"you see $1 at <a b=$2>":                 "vous see $1 at <a b=$2>",
		"-y, --you   see you":                    "-y, --you   see vous",
		"you {0,choice,0#for you|1<{0} for you}": "vous {0,choice,0#for vous|1<{0} for vous}",
		"see &you":                               "&see vous",
		"_see you":                               "_see vous",
		"R&D for you user_id":                    "R&D for vous user_id",
		"{n, plural, one {# for you} other {you and {who}}} you": "{n, plural, one {# for vous} other {vous and {who}}} vous",
	} {
		if got, err := e.TranslateMessages(t.Context(), model, []string{source}, 1); err != nil || got[0].Text != want {
			t.Errorf("%q gave %q, %v", source, got, err)
		}
	}
	for _, request := range requests("translate") {
		if text := strings.Join(request.Texts, " "); strings.ContainsAny(text, "{}#|$\n") || strings.Contains(text, "other") {
			t.Errorf("the model was asked for %q", request.Texts)
		}
	}
}

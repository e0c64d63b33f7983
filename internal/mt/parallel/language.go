package parallel

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/isogloss/isogloss/internal/text/lang"
)

func sameLanguage(a, b string) bool { return lang.Base(a) == lang.Base(b) }

func sameTag(a, b string) bool { return lang.Normal(a) == lang.Normal(b) }

// serves reports whether text in a stated language will do for a wanted one. Either may
// be unknown. fr and fr-CA serve each other; fr-FR does not serve fr-CA, nor zh-TW zh-Hans.
func serves(stated, wanted string) bool {
	if stated == "" || wanted == "" || sameTag(stated, wanted) {
		return true
	}
	if same := sameLanguage(stated, wanted); !same || !strings.ContainsAny(stated, "-_") || !strings.ContainsAny(wanted, "-_") {
		return same
	}
	a, b := language.Make(stated), language.Make(wanted)
	scriptA, _ := a.Script()
	scriptB, _ := b.Script()
	regionA, sureA := a.Region()
	regionB, sureB := b.Region()
	return scriptA == scriptB && (regionA == regionB || sureA != language.Exact || sureB != language.Exact)
}

// namesLanguage reports whether a heading is a language's code, or its name in English or in itself.
func namesLanguage(heading, code string) bool {
	tag := language.Make(lang.Base(code))
	return heading != "" && (sameLanguage(heading, code) ||
		strings.EqualFold(heading, lang.Name(tag.String())) || strings.EqualFold(heading, display.Self.Name(tag)))
}

// codeOf takes a tag or a name, such as "French (France)". It returns "" for anything else.
func codeOf(stated string) string {
	if len(lang.Base(stated)) <= len("deu") {
		return stated
	}
	name, _, _ := strings.Cut(stated, " (")
	for _, tag := range display.Supported.Tags() {
		if namesLanguage(name, tag.String()) {
			return lang.Base(tag.String())
		}
	}
	return ""
}

// direction compares the languages that a file states with those asked for. reversed
// means that the file translates from the language asked for as target.
func (t Text) direction(source, target string) (reversed, fits bool) {
	if serves(target, t.TargetLanguage) {
		return false, source == "" || t.SourceLanguage == "" || sameLanguage(source, t.SourceLanguage)
	}
	reversed = source != "" && serves(source, t.TargetLanguage) && serves(target, t.SourceLanguage)
	return reversed, reversed
}

package parallel

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/isogloss/isogloss/pkg/text/lang"
)

func sameLanguage(a, b string) bool { return lang.Base(a) == lang.Base(b) }

func sameTag(a, b string) bool { return lang.Normal(a) == lang.Normal(b) }

// namesLanguage reports whether a heading is a language's code, or its name in English or in itself.
func namesLanguage(heading, code string) bool {
	tag := language.Make(lang.Base(code))
	return heading != "" && (sameLanguage(heading, code) ||
		strings.EqualFold(heading, display.English.Languages().Name(tag)) || strings.EqualFold(heading, display.Self.Name(tag)))
}

// direction compares the languages that a file states with those asked for. Any may be
// unknown. reversed means that the file translates from the language asked for as target.
func (t Text) direction(source, target string) (reversed, fits bool) {
	agree := func(stated, wanted string) bool { return stated == "" || wanted == "" || sameLanguage(stated, wanted) }
	if agree(target, t.TargetLanguage) {
		return false, true
	}
	reversed = source != "" && sameLanguage(source, t.TargetLanguage) && agree(target, t.SourceLanguage)
	return reversed, reversed
}

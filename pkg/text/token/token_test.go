package token

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for _, c := range []struct {
		tokenizer  Tokenizer
		text, want string
	}{
		{For("en"), "Don’t, don't — 'quoted' 3.5 ﬁne", "don't|don't|quoted|3.5|fine"},
		{For("fr-CA"), "L’emploi, l' emploi", "l|emploi|l|emploi"},
		{For("fr"), "E\u0301te\u0301 été\u202f!", "été|été"},
		{For("hi"), "हिन्दी भाषा।", "हिन्दी|भाषा"},
		{For("el"), "ΛΌΓΟΣ λόγος", "λόγος|λόγος"},
		{For("ru"), "МОЙ мои\u0306", "мой|мой"},
		{For("de"), "Stra\u00adße", "straße"},
		{Tokenizer{Unaccented: true}, "L'Été a_b 3.5 @[`{", "l|ete|a_b|3|5"},
	} {
		if got := strings.Join(c.tokenizer.Words(c.text), "|"); got != c.want {
			t.Errorf("%+v on %q gave %q, want %q", c.tokenizer, c.text, got, c.want)
		}
	}
}

func FuzzSpansAreInOrder(f *testing.F) {
	f.Add("L’été\u202f! a_b \xff हिन्दी")
	f.Fuzz(func(t *testing.T, text string) {
		for _, tokenizer := range []Tokenizer{{}, {Elides: true}, {Unaccented: true}} {
			last := 0
			for start, end := range tokenizer.Spans(text) {
				if start < last || end <= start || end > len(text) {
					t.Fatalf("%+v gave %d:%d after %d", tokenizer, start, end, last)
				}
				last = end
			}
		}
	})
}

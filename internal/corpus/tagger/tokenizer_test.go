package tagger

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The expected tokens follow spaCy's conventions, as the training files have them.
func TestTokens(t *testing.T) {
	for _, test := range []struct{ language, text, want string }{
		{"en", `"I cannot," (Mr. O'Neill's friend) said...`, `" I can not , " ( Mr. O'Neill 's friend ) said ...`},
		{"en", "Pay $3,000.50 (5%) by 5 p.m., i.e. soon.", "Pay $ 3,000.50 ( 5 % ) by 5 p.m. , i.e. soon ."},
		{"en", "long-term R&D--they won’t—in 2007-2013", "long - term R&D -- they wo n’t — in 2007 - 2013"},
		{"en", "the ship 's crew -- all of them .", "the ship 's crew -- all of them ."},
		{"en", "Ask a.b@example.org or <https://example.org/a-b>.", "Ask a.b@example.org or < https://example.org/a-b > ."},
		{"fr", "Qu’a-t-il dit aujourd'hui à M. Roux\u202f?", "Qu’ a -t -il dit aujourd'hui à M. Roux ?"},
		{"fr", "«L'avis du Royaume-Uni», peut-être 3,5%.", "« L' avis du Royaume - Uni » , peut-être 3,5 % ."},
		{"fr", "avant d' agir , dit -il", "avant d ' agir , dit -il"},
	} {
		if got := strings.Join(builtinFor(t, test.language).Tag(test.text).Tokens, " "); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func checkAnnotation(t interface{ Fatalf(string, ...any) }, tagger *Tagger, text string) {
	sentence := tagger.Annotate(text)
	var spelled strings.Builder
	for i := 0; i < len(sentence.Rows); i++ {
		row, first, last := sentence.Rows[i], 0, 0
		if _, err := fmt.Sscanf(row.ID, "%d-%d", &first, &last); err == nil {
			i += last - first + 1 // the words of a multi-word token
		}
		spelled.WriteString(row.Form)
		if row.SpaceAfter() {
			spelled.WriteByte(' ')
		}
	}
	if got, want := strings.TrimSuffix(spelled.String(), " "), strings.Join(strings.Fields(text), " "); got != want {
		t.Fatalf("the tokens of %q spell %q", text, got)
	}
	if got, want := brief(sentence.Tagged()), brief(tagger.Tag(text)); got != want {
		t.Fatalf("Annotate gave %q and Tag %q", got, want)
	}
	open := ""
	for _, word := range sentence.Words() {
		kind, begins := word.Entity()
		if word.Form == "" || kind != "" && !begins && kind != open {
			t.Fatalf("%q gave the row %v", text, *word)
		}
		open = kind
	}
}

func TestTokensSpellTheText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"l", "n", "t", "s", "il", "M", "EU", "the ", "É", "9", "'", "’", "-", ".", ",", "(", "/", " ", "\u00a0", "字"})
	taggers := []*Tagger{builtinFor(t, "en"), builtinFor(t, "fr")}
	rapid.Check(t, func(t *rapid.T) {
		for _, tagger := range taggers {
			checkAnnotation(t, tagger, strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		}
	})
}

func FuzzAnnotate(f *testing.F) {
	f.Add("“Don't,” said Mr. O'Neill—a-t-il l'eau (3.5%)... del")
	taggers := []*Tagger{builtinFor(f, "en"), builtinFor(f, "fr"), trainSpanish(f)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, tagger := range taggers {
			checkAnnotation(t, tagger, text)
		}
	})
}

// BenchmarkOddText shows that time stays in proportion to length in text without spaces.
func BenchmarkOddText(b *testing.B) {
	for _, piece := range []string{"(", "a.", "l'", "-il", ".-", "a-", "a,"} {
		b.Run(piece, func(b *testing.B) {
			tagger, text := builtinFor(b, "fr"), strings.Repeat(piece, 100_000)+"x"+strings.Repeat(piece, 100_000)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				tagger.Tokenizer.split(nil, text)
			}
		})
	}
}

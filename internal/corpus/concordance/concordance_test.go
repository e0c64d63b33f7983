package concordance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

func shown(result Result) (lines []string) {
	for _, l := range result.Lines {
		lines = append(lines, fmt.Sprintf("%s: %s[%s]%s", l.ID, l.Left, l.Match, l.Right))
	}
	return lines
}

func TestMatchesAreFoldedWordsShownAsWritten(t *testing.T) {
	c := &corpus.Corpus{Texts: []corpus.Text{
		{ID: "1", Label: "A", Sentences: []string{"Voici L’Été\nchaud.", "Ils ont l'", "été et l'étés."}},
		{ID: "2", Label: "B", Sentences: []string{"l' e\u0301te\u0301"}},
		{ID: "3", Label: "A", Sentences: []string{"l'été"}, Part: corpus.Spare},
	}}
	for label, want := range map[string][]string{
		"":  {"1: Voici [L’Été] chaud.", "2: [l' e\u0301te\u0301]"},
		"B": {"2: [l' e\u0301te\u0301]"},
	} {
		if got := shown(Find(c, token.For("fr"), label, "L'ÉTÉ", 0)); !slices.Equal(got, want) {
			t.Errorf("class %q: got %q", label, got)
		}
	}
	if got := Find(c, token.For("fr"), "", "?", 0); got.Matches != 0 {
		t.Errorf("a query without words matched %d times", got.Matches)
	}
}

func TestLongContextsAreCutAtSpaces(t *testing.T) {
	words := strings.Repeat("éléphants ", 9)
	c := &corpus.Corpus{Texts: []corpus.Text{{ID: "1", Sentences: []string{words + "ici " + words}}}}
	want := "1: … " + strings.Repeat("éléphants ", 4) + "[ici]" + strings.Repeat(" éléphants", 4) + " …"
	if got := shown(Find(c, token.Tokenizer{}, "", "ici", 1)); got[0] != want {
		t.Errorf("got %q", got)
	}
}

func TestSamplesSpanTheCorpus(t *testing.T) {
	c := &corpus.Corpus{}
	for i := range 1000 {
		c.Texts = append(c.Texts, corpus.Text{ID: fmt.Sprintf("%03d", i), Sentences: []string{"a"}})
	}
	result := Find(c, token.Tokenizer{}, "", "a", 20)
	if lines := shown(result); result.Matches != 1000 || len(lines) != 20 || !slices.IsSorted(lines) || lines[0] > "3" || lines[19] < "7" {
		t.Errorf("got %d matches: %q", result.Matches, lines)
	}
}

func TestMatchesEqualTheTokenizersCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tokenizer := token.Tokenizer{Unaccented: rapid.Bool().Draw(t, "unaccented"), Elides: rapid.Bool().Draw(t, "elides")}
		sentence := "a " + rapid.StringMatching(`[aAà' .\n_]{0,40}`).Draw(t, "sentence")
		want := len(slices.DeleteFunc(tokenizer.Words(sentence), func(word string) bool { return word != "a" }))
		if got := Find(&corpus.Corpus{Texts: []corpus.Text{{Sentences: []string{sentence}}}}, tokenizer, "", "a", 2); got.Matches != want {
			t.Fatalf("got %d matches, want %d", got.Matches, want)
		}
	})
}

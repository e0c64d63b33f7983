package corpus_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func Example() {
	c := &corpus.Corpus{Language: "tr", Texts: []corpus.Text{
		{ID: "1", Label: "Coast", Group: "Ada", Sentences: []string{"IŞIK var."}},
		{ID: "2", Label: "Hills", Group: "Can", Sentences: []string{"Işık yok."}},
		{ID: "3", Label: "Other", Part: corpus.Spare, Sentences: []string{"Sayılır."}},
	}}
	fmt.Println(c.Classes())
	for _, sentence := range c.Sentences() {
		fmt.Println(c.Tokenizer().Words(sentence))
	}
	// Output:
	// [Coast Hills]
	// [ışık var]
	// [ışık yok]
}

func TestEachOfSeveralLabelsIsAClass(t *testing.T) {
	c := &corpus.Corpus{Texts: []corpus.Text{{Label: "B"}, {Label: "A,B", Labels: []string{"A", "B"}}}}
	if !slices.Equal(c.Classes(), []string{"A", "B"}) || !c.MultiLabel() {
		t.Error(c.Classes())
	}
}

func TestLoneClassesHaveOneTextOrGroup(t *testing.T) {
	c := &corpus.Corpus{Texts: []corpus.Text{{Label: "A", Group: "x"}, {Label: "A", Group: "x"}, {Label: "B", Group: "x"}, {Label: "B", Group: "y"},
		{Label: "C"}, {Label: "C"}, {Label: "D"}, {Label: "D", Part: corpus.Spare}}}
	if got := c.LoneClasses(); !slices.Equal(got, []string{"A", "D"}) {
		t.Error(got)
	}
}

func TestATranslationMustMatchSentenceForSentence(t *testing.T) {
	of := func(texts ...corpus.Text) *corpus.Corpus { return &corpus.Corpus{Texts: texts} }
	text := corpus.Text{ID: "1", Label: "A", Sentences: []string{"a"}}
	if err := of(text, corpus.Text{Part: corpus.Spare}).CheckAligned(of(text)); err != nil {
		t.Error(err)
	}
	for want, translation := range map[string]*corpus.Corpus{
		"2 texts":       of(text, text),
		"another label": of(corpus.Text{Label: "B"}),
		"2 sentences":   of(corpus.Text{Label: "A", Sentences: []string{"a", "b"}}),
	} {
		if err := translation.CheckAligned(of(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

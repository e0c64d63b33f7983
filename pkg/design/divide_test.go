package design

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func divided(texts []corpus.Text) map[string]string {
	for i := range texts {
		texts[i].ID = fmt.Sprint(i)
	}
	classes := map[string]string{}
	for label, class := range New(&corpus.Corpus{Texts: texts}).Divide() {
		classes[label] = string(class.Kind)
		for _, unit := range class.Units {
			classes[label] += fmt.Sprint(unit.Sentences)
		}
	}
	return classes
}

func TestDivide(t *testing.T) {
	one, two := []string{"a"}, []string{"a", "b"}
	got := divided([]corpus.Text{
		{Label: "grouped", Group: "x", Sentences: two},
		{Label: "grouped", Sentences: one, Part: corpus.Spare},
		{Label: "grouped", Group: "y", Sentences: one},
		{Label: "plain", Sentences: one},
		{Label: "grouped", Group: "x", Sentences: one},
		{Label: "plain", Sentences: two},
		{Label: "shuffled", Sentences: two, Positions: []int{9, 0}},
		{Label: "shuffled", Sentences: []string{"c", "d"}, Positions: []int{1, 5}},
		{Label: "lone", Group: "x", Sentences: two},
		{Label: "lone", Group: "x", Sentences: one},
		{Label: "plain", Sentences: one},
	})
	want := map[string]string{
		"grouped":  "groups[0 1 4][2]",
		"plain":    "texts[3 14][5 6]",
		"shuffled": string(Restored) + "[8 9][10 7]",
		"lone":     string(Lone) + "[11][12][13]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestACopiedTextCountsInOneGroupOfItsClass(t *testing.T) {
	const ferry = "The ferry left the harbour at dawn with nobody but the cook on deck."
	got := divided([]corpus.Text{
		{Label: "A", Group: "x", Sentences: []string{ferry}},
		{Label: "A", Group: "y", Sentences: []string{"She baked bread on Mondays and sold it by the church gate.", "A late train woke every dog in town."}},
		{Label: "A", Group: "y", Sentences: []string{ferry}},
	})
	if got["A"] != "groups[0 3][1 2]" {
		t.Error(got)
	}
}

package corpus

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDivide(t *testing.T) {
	one, two := []string{"a"}, []string{"a", "b"}
	got := Divide(&Corpus{Texts: []Text{
		{Label: "grouped", Group: "x", Sentences: two},
		{Label: "grouped", Sentences: one, Part: Spare},
		{Label: "grouped", Group: "y", Sentences: one},
		{Label: "plain", Sentences: one},
		{Label: "grouped", Group: "x", Sentences: one},
		{Label: "plain", Sentences: two},
		{Label: "shuffled", Sentences: two, Positions: []int{9, 0}},
		{Label: "shuffled", Sentences: []string{"c", "d"}, Positions: []int{1, 5}},
		{Label: "lone", Group: "x", Sentences: two},
		{Label: "lone", Group: "x", Sentences: one},
		{Label: "plain", Sentences: one},
	}})
	want := map[string]ClassUnits{
		"grouped":  {Groups, [][]int{{0, 1, 4}, {2}}},
		"plain":    {Texts, [][]int{{3, 14}, {5, 6}}},
		"shuffled": {Restored, [][]int{{8, 9}, {10, 7}}},
		"lone":     {Lone, [][]int{{11}, {12}, {13}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

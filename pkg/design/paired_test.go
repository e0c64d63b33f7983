package design

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// versions returns 200 segments in a human and two machine translations, each a group of its own if they are grouped.
func versions(grouped bool) *corpus.Corpus {
	c := &corpus.Corpus{Language: "en"}
	for version, label := range []string{"human", "machine", "machine"} {
		for segment := range 200 {
			text := corpus.Text{ID: fmt.Sprint(version, "/", segment), Label: label, Pair: fmt.Sprint(segment),
				Sentences: []string{fmt.Sprintf("v%d s%d w%[1]dx%[2]d", version, segment)}}
			if grouped {
				text.Group = fmt.Sprint("translator ", version)
			}
			c.Texts = append(c.Texts, text)
		}
	}
	return c
}

func TestPairsStayTogetherInFoldsAndDocuments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		documents := rapid.SampledFrom([]DocumentSettings{{}, {Tokens: 30}, {Sentences: 7, Shuffle: true}}).Draw(t, "documents")
		c := versions(rapid.Bool().Draw(t, "grouped"))
		layout, err := New(c).Arrange(Protocol{Split: Folds, Folds: 4, Sampling: Random, Documents: documents}, rapid.Int64().Draw(t, "seed"))
		if err != nil || len(c.LoneClasses()) > 0 {
			t.Fatal(err, c.LoneClasses())
		}
		first, versionsOf := map[int32]Document{}, map[string]int{}
		for _, d := range layout.Documents {
			versionsOf[d.Unit]++
			for _, sentence := range d.Sentences {
				if other, met := first[sentence%200]; !met {
					first[sentence%200] = d
				} else if other.Fold != d.Fold || other.Unit != d.Unit {
					t.Fatalf("%s and %s share a segment", d.ID, other.ID)
				}
				if sentence/200 != d.Sentences[0]/200 {
					t.Fatalf("%s mixes two translations", d.ID)
				}
			}
		}
		for unit, count := range versionsOf {
			if count != 3 || len(first) < 180 {
				t.Fatalf("%s has %d documents, and %d segments are used", unit, count, len(first))
			}
		}
	})
}

func TestClassesAreBalancedWithinStrata(t *testing.T) {
	c := &corpus.Corpus{}
	for cell, size := range map[[2]string]int{{"A", "prose"}: 40, {"B", "prose"}: 9, {"A", "verse"}: 7, {"B", "verse"}: 30, {"A", "drama"}: 20} {
		for i := range size {
			id := fmt.Sprint(cell, i)
			c.Texts = append(c.Texts, corpus.Text{ID: id, Label: cell[0], Stratum: cell[1], Sentences: []string{id}})
		}
	}
	splitsOf := func() (*Layout, []Split, error) {
		layout, _ := New(c).Arrange(Protocol{Split: Folds, Folds: 5, Sampling: Random}, 1)
		splits, err := layout.Splits([]string{"A", "B"})
		return layout, splits, err
	}
	layout, splits, err := splitsOf()
	tested := 0
	for _, s := range splits {
		sizes := map[string]int{}
		for _, i := range s.Train {
			sizes[layout.Documents[i].Label+layout.Documents[i].Stratum]++
		}
		if tested += len(s.Test); sizes["Aprose"] != sizes["Bprose"] || sizes["Averse"] != sizes["Bverse"] || len(sizes) != 4 {
			t.Errorf("training has %v", sizes)
		}
	}
	if err != nil || tested != 2*(9+7) {
		t.Errorf("%d documents are tested: %v", tested, err)
	}
	c.Texts = slices.DeleteFunc(c.Texts, func(text corpus.Text) bool { return (text.Label == "A") != (text.Stratum == "prose") })
	if _, _, err := splitsOf(); !errors.Is(err, ErrConfounded) {
		t.Errorf("with a genre for each class, got %v", err)
	}
}

package design

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// drawCorpus returns texts of which some are repeats, in another letter case. Every
// sentence starts with the name of its text's content.
func drawCorpus(t *rapid.T) *corpus.Corpus {
	random, groups := seed.Stream(rapid.Int64().Draw(t, "corpus")), rapid.SampledFrom([]int{0, 6, 25}).Draw(t, "groups")
	c := &corpus.Corpus{Language: "en"}
	for i := range 120 {
		text := corpus.Text{ID: fmt.Sprint(i), Label: string(rune('A' + i%3%2)), Part: corpus.Train}
		if groups > 0 {
			text.Group = fmt.Sprint("g", random.IntN(groups))
		}
		if (groups == 0 && i%5 == 0) || text.Group == "g0" || i == 7 {
			text.Part = corpus.Test
		}
		content := random.IntN(400)
		for j := range 1 + content%9 {
			text.Sentences = append(text.Sentences, fmt.Sprintf("%c%d sentence %d.", "tT"[i%2], content, j))
		}
		c.Texts = append(c.Texts, text)
	}
	return c
}

func TestNothingLiesOnBothSidesAndTrainingIsBalanced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCorpus(t)
		protocol := Protocol{Split: rapid.SampledFrom([]string{Folds, Given}).Draw(t, "split"), Folds: rapid.SampledFrom([]FoldCount{2, 3, 5, 10, Each}).Draw(t, "folds"), Sampling: Random,
			Documents: rapid.SampledFrom([]DocumentSettings{{}, {Tokens: 12}, {Sentences: 5, Shuffle: true}}).Draw(t, "documents")}
		var origins [][]string
		for _, text := range c.Texts {
			for _, sentence := range text.Sentences {
				origins = append(origins, []string{strings.ToLower(strings.Fields(sentence)[0]), text.Group})
			}
		}
		layout, err := New(c).Arrange(protocol, rapid.Int64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		splits, err := layout.Splits([]string{"A", "B"})
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range splits {
			trained, sizes := map[string]bool{}, map[string]int{}
			for _, i := range s.Train {
				sizes[layout.Documents[i].Label]++
				for _, sentence := range layout.Documents[i].Sentences {
					trained[origins[sentence][0]], trained[origins[sentence][1]] = true, true
				}
			}
			if sizes["A"] != sizes["B"] {
				t.Fatalf("training has %v", sizes)
			}
			for _, i := range s.Test {
				for _, sentence := range layout.Documents[i].Sentences {
					if origin := origins[sentence]; trained[origin[0]] || origin[1] != "" && trained[origin[1]] {
						t.Fatalf("%q lies on both sides", origin)
					}
				}
			}
		}
	})
}

func TestBlocksFollowTheOriginalOrder(t *testing.T) {
	c := &corpus.Corpus{Texts: []corpus.Text{
		{ID: "1", Label: "A", Sentences: []string{"d", "a"}, Positions: []int{3, 0}},
		{ID: "2", Label: "A", Sentences: []string{"b", "c"}, Positions: []int{1, 2}},
	}}
	layout, err := New(c).Arrange(Protocol{Split: Blocks, Folds: 2, Documents: DocumentSettings{Sentences: 2}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if d := layout.Documents; len(d) != 2 || !slices.Equal(d[0].Sentences, []int32{1, 2}) || !slices.Equal(d[1].Sentences, []int32{3, 0}) || d[1].Fold != 1 {
		t.Errorf("got %+v", d)
	}
}

func TestPermutingKeepsGroupsWhole(t *testing.T) {
	c := &corpus.Corpus{}
	for i := range 60 {
		c.Texts = append(c.Texts, corpus.Text{ID: fmt.Sprint(i), Label: "ABC"[i%3 : i%3+1], Group: fmt.Sprint(i % 30), Sentences: []string{fmt.Sprint(i)}})
	}
	permuted, changed := New(c).Permuted([]string{"A", "B"}, false, seed.Stream(1)), 0
	for i, text := range permuted.texts {
		if text.Label != permuted.texts[i%30].Label || (text.Label == "C") != (i%3 == 2) {
			t.Errorf("text %d is now %s", i, text.Label)
		}
		if text.Label != c.Texts[i].Label {
			changed++
		}
	}
	if changed == 0 {
		t.Error("no label changed")
	}
}

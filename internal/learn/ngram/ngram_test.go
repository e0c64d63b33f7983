package ngram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

func drawText(t *rapid.T) Text {
	symbol := rapid.SampledFrom([]int32{0, 0, 0, 0, 1, 1, 2, 3, Break})
	return Text{Symbols: []string{"d", "a", "c", "b"}, Spacer: " ",
		Documents: rapid.SliceOfN(rapid.SliceOfN(symbol, 0, 80), 1, 8).Draw(t, "documents")}
}

// naive counts every n-gram of the documents.
func naive(text Text, documents [][]int32, shortest, longest int) map[string]float64 {
	totals := map[string]float64{}
	for _, document := range documents {
		for start := range document {
			var gram []string
			for end := start; end < len(document) && document[end] != Break && len(gram) < longest; end++ {
				if gram = append(gram, text.Symbols[document[end]]); len(gram) >= shortest {
					totals[strings.Join(gram, " ")]++
				}
			}
		}
	}
	return totals
}

func TestPruningKeepsTheMostFrequentOfATrainingPart(t *testing.T) {
	exactAfterPruning := 0
	rapid.Check(t, func(t *rapid.T) {
		text, shortest := drawText(t), rapid.IntRange(1, 3).Draw(t, "shortest")
		wanted := Frequent{shortest, shortest + rapid.IntRange(0, 3).Draw(t, "span"), rapid.IntRange(1, 12).Draw(t, "top"), 0.5}
		part := rapid.IntRange(1, len(text.Documents)).Draw(t, "part")
		spare := text
		spare.Documents = nil
		for _, document := range text.Documents {
			spare.Documents = append(spare.Documents, slices.Clone(document))
		}
		counts := CountFrequent(spare, wanted)
		columns, exact := counts.Top(matrix.Range(part), wanted.Top, Cull{})
		if !exact {
			return
		}
		if counts.Floor > 1 {
			exactAfterPruning++
		}
		truth := naive(text, text.Documents[:part], wanted.Shortest, wanted.Longest)
		names := slices.SortedFunc(maps.Keys(truth), func(a, b string) int { return cmp.Or(cmp.Compare(truth[b], truth[a]), cmp.Compare(a, b)) })
		var got, want []string
		for _, name := range slices.Sorted(slices.Values(names[:min(len(names), wanted.Top)])) {
			want = append(want, fmt.Sprint(name, truth[name]))
		}
		for _, column := range columns {
			got = append(got, fmt.Sprint(counts.Names[column], counts.Totals(matrix.Range(part))[column]))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
	if exactAfterPruning == 0 {
		t.Error("no case pruned anything")
	}
}

func TestListCountsOverlappingEntries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawText(t)
		counts := CountList(text, [][]string{{"d"}, {"d", "d"}, {"a", "d", "c"}, {"d"}, {"a", "absent"}})
		truth := naive(text, text.Documents, 1, 3)
		if len(counts.Names) != 4 {
			t.Fatalf("columns %q", counts.Names)
		}
		for column, total := range counts.Totals(matrix.Range(len(text.Documents))) {
			if name := counts.Names[column]; total != truth[name] {
				t.Fatalf("%q counted %v times, want %v", name, total, truth[name])
			}
		}
	})
}

func TestManyKeysGetSlotsInOrder(t *testing.T) {
	slots := newSlots(1 << 30)
	for range 2 {
		for i := range 5000 {
			if got := numberOf(slots, i*1024); int(got) != i {
				t.Fatalf("key %d got the slot %d", i, got)
			}
		}
	}
}

func TestCullCountsTextsOfTheGivenRows(t *testing.T) {
	counts := CountFrequent(Text{Symbols: []string{"emma", "the", "upon"},
		Documents: [][]int32{{0, 0, 0, 1}, {1, 2}, {0, 0, 1}, {1, 2}, {0, 0}}}, Frequent{1, 1, 2, 0})
	// Rows 0 and 2 are one novel, and row 4 is held out.
	columns, exact := counts.Top([]int{0, 1, 2, 3}, 2, Cull{Share: 0.5, Texts: []int{0, 1, 0, 2, 3}})
	if !exact || !slices.Equal(columns, []int{1, 2}) {
		t.Errorf("kept the columns %v of %q", columns, counts.Names)
	}
}

func numberOf(s *slots, key int) int32 {
	found := make([]int32, 1)
	s.number([]int{key}, found)
	return found[0]
}

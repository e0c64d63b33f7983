package embedding

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Small whole numbers multiply exactly, and often tie.
func wholeSpace(t *rapid.T, most, dimensions int) *Space {
	words := rapid.IntRange(1, most).Draw(t, "words")
	s := &Space{Words: make([]string, words), Dimensions: dimensions}
	for _, value := range rapid.SliceOfN(rapid.IntRange(-9, 9), words*dimensions, words*dimensions).Draw(t, "values") {
		s.Values = append(s.Values, float32(value))
	}
	return s
}

func TestProductsAndNearestAgreeWithPlainLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dimensions, k := rapid.IntRange(2, 9).Draw(t, "dimensions"), rapid.IntRange(1, 12).Draw(t, "k")
		space, queries := wholeSpace(t, 200, dimensions), wholeSpace(t, 60, dimensions)
		products, nearest := space.Products(queries), space.Nearest(queries, k)
		for _, q := range rapid.SliceOfN(rapid.IntRange(0, len(queries.Words)-1), 5, 20).Draw(t, "order") {
			want := make([]Match, len(space.Words))
			for word, got := range products.Of(q) {
				want[word].Position = word
				for d, value := range space.Vector(word) {
					want[word].Similarity += value * queries.Vector(q)[d]
				}
				if math.Abs(float64(got-want[word].Similarity)) > 0 {
					t.Fatalf("query %d and word %d give %v, want %v", q, word, got, want[word].Similarity)
				}
			}
			slices.SortStableFunc(want, func(a, b Match) int { return cmp.Compare(b.Similarity, a.Similarity) })
			if want = want[:min(k, len(want))]; !slices.Equal(nearest[q], want) {
				t.Fatalf("got %v, want %v", nearest[q], want)
			}
		}
	})
}

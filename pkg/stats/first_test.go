package stats

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSelectionAgreesWithSorting(t *testing.T) {
	tied := rapid.SampledFrom([]float64{math.NaN(), -1, 0, 1, 2, 3, math.Inf(1)})
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(tied, 1, 30).Draw(t, "values")
		place := rapid.IntRange(0, len(values)-1).Draw(t, "place")
		if got, want := Nth(slices.Clone(values), place), slices.Sorted(slices.Values(values))[place]; cmp.Compare(got, want) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
		var want []int
		for i := range values {
			want = append(want, i)
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
		if got := Highest(values, place, cmp.Compare); !slices.Equal(got, want[:place]) {
			t.Fatalf("got %v, want %v", got, want[:place])
		}
	})
}

package prediction

import (
	"math"
	"slices"
	"testing"
)

// The expected values are those of scipy.stats.mstats.hdquantiles.
func TestTheMedianIsHarrellAndDaviss(t *testing.T) {
	for want, numbers := range map[float64][]float64{
		4.85379184: {1, 2, 2, 3, 5, 8, 13, 40},
		0.57431027: append(make([]float64, 14), slices.Repeat([]float64{1}, 15)...),
		7:          {7},
	} {
		if got := smoothMedian(numbers, len(numbers)); math.Abs(got-want) > 1e-6 {
			t.Errorf("the median of %v is %v, not %v", numbers, got, want)
		}
	}
}

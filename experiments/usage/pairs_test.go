package usage

import (
	"math"
	"testing"
)

// scipy.stats.t.sf(3 / sqrt(4/3) / spread, 2), for spreads of 1 and 3.
func TestSeedsThatDisagreeWidenTheNull(t *testing.T) {
	null := summary{means: []float64{1, 2, 3}, mean: 2}
	for want, seeds := range map[float64][]float64{0.060845: {4.9, 5, 5.1}, 0.238884: {2, 5, 8}} {
		if got := null.chanceOf(summary{means: seeds, mean: 5}); math.Abs(got-want) > 1e-5 {
			t.Errorf("seeds %v give %v, want %v", seeds, got, want)
		}
	}
}

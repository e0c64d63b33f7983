package shift

import (
	"fmt"
	"testing"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func randomSpace(words, dimensions int, from int64) *embedding.Space {
	space, random := &embedding.Space{Dimensions: dimensions}, seed.Stream(from)
	for i := range words {
		space.Words, space.Counts = append(space.Words, fmt.Sprint("w", i)), append(space.Counts, words-i)
		for range dimensions {
			space.Values = append(space.Values, float32(random.NormFloat64()))
		}
	}
	return space
}

// BenchmarkCompare takes all three measures at the size of England against Ireland.
func BenchmarkCompare(b *testing.B) {
	small, large := randomSpace(5000, 100, 1), randomSpace(8000, 100, 2)
	for b.Loop() {
		aligned, _ := Aligned(small, large)
		Find(nil, [2][]Unit{}, []Comparison{aligned}, nil)
		overlapping, _ := Overlapping(small, large, 50)
		overlapping.Profile()
		regression, _ := Regress(small, large, seed.Stream(1))
		regression.Misalignments(0)
	}
}

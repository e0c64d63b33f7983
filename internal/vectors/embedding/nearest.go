package embedding

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Match is a word's position and its dot product with a query: the cosine, for unit vectors.
type Match struct {
	Position   int
	Similarity float32
}

// Dot returns the dot product of two vectors.
func Dot(a, b []float32) float32 { return f32.DotProduct(a, b) }

// Nearest returns the k words most similar to each query, best first. Ties go to the earlier word.
func (s *Space) Nearest(queries *Space, k int) [][]Match {
	products, best := s.Products(queries), make([][]Match, len(queries.Words))
	for q := 0; q < len(best) && k > 0; q++ {
		best[q] = highest(products.Of(q), k)
	}
	return best
}

func highest(similarities []float32, k int) []Match {
	best := make([]Match, 0, min(k, len(similarities)))
	floor := floorOf(similarities, k)
	for i, similarity := range similarities {
		if similarity < floor || len(best) == k && similarity <= best[k-1].Similarity {
			continue
		}
		at := min(len(best), k-1)
		for best = best[:at+1]; at > 0 && best[at-1].Similarity < similarity; at-- {
			best[at] = best[at-1]
		}
		best[at] = Match{i, similarity}
	}
	return best
}

// floorOf returns a value that at least k reach, and few more: the k-th highest of some stretches' maxima.
func floorOf(similarities []float32, k int) float32 {
	if len(similarities) < k {
		return float32(math.Inf(-1))
	}
	maxima := make([]float64, 0, 6*k)
	for stretch := range slices.Chunk(similarities, max(1, len(similarities)/(3*k))) {
		maxima = append(maxima, float64(f32.Max(stretch)))
	}
	return float32(stats.Nth(maxima, len(maxima)-k))
}

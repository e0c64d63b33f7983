package embedding

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// Match is a word's position and its dot product with a query: the cosine, for unit vectors.
type Match struct {
	Position   int
	Similarity float32
}

// Dot returns the dot product of two vectors.
func Dot(a, b []float32) float32 { return f32.DotProduct(a, b) }

// Nearest returns the k words most similar to a vector, best first. Ties go to the earlier word.
func (s *Space) Nearest(query []float32, k int) []Match {
	if k <= 0 {
		return nil
	}
	similarities := make([]float32, len(s.Words))
	f32.DotProductStrided(similarities, s.Values, query, len(s.Words), s.Dimensions, s.Dimensions)
	return highest(similarities, k)
}

// NearestEach is Nearest for every vector of queries.
func (s *Space) NearestEach(queries *Space, k int) [][]Match {
	products, best := s.Products(queries), make([][]Match, len(queries.Words))
	for q := 0; q < len(best) && k > 0; q++ {
		best[q] = highest(products.Of(q), k)
	}
	return best
}

func highest(similarities []float32, k int) []Match {
	best, floor := make([]Match, 0, min(k, len(similarities))), reachedBy(similarities, k)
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

// reachedBy quickly finds a value that k of the similarities reach, and not many more.
func reachedBy(similarities []float32, k int) float32 {
	if len(similarities) < 2*k {
		return float32(math.Inf(-1))
	}
	maxima := make([]float32, 0, 4*k)
	for stretch := range slices.Chunk(similarities, len(similarities)/(2*k)) {
		maxima = append(maxima, f32.Max(stretch))
	}
	slices.Sort(maxima)
	return maxima[len(maxima)-k]
}

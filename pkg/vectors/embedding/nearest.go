package embedding

import (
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

// Dots fills products with the dot products of a query and the vectors from position first on.
func (s *Space) Dots(products []float32, first int, query []float32) {
	f32.DotProductStrided(products, s.Values[first*s.Dimensions:], query, len(products), s.Dimensions, s.Dimensions)
}

// Nearest returns the k words most similar to a vector, best first. Ties go to the earlier word.
func (s *Space) Nearest(query []float32, k int) []Match {
	return s.NearestEach(&Space{Words: []string{""}, Dimensions: len(query), Values: query}, k)[0]
}

// NearestEach is Nearest for every vector of queries.
func (s *Space) NearestEach(queries *Space, k int) [][]Match {
	// All queries visit one block of words before the next, so that it stays in cache.
	block := max(1, 64<<10/max(1, s.Dimensions))
	similarities := make([]float32, block)
	best := make([][]Match, len(queries.Words))
	for first := 0; first < len(s.Words) && k > 0; first += block {
		count := min(block, len(s.Words)-first)
		for q := range queries.Words {
			s.Dots(similarities[:count], first, queries.Vector(q))
			best[q] = keepBest(best[q], k, first, similarities[:count])
		}
	}
	return best
}

func keepBest(best []Match, k, first int, similarities []float32) []Match {
	for i, similarity := range similarities {
		if len(best) == k {
			if similarity <= best[k-1].Similarity {
				continue
			}
			best = best[:k-1]
		}
		at := len(best)
		for at > 0 && best[at-1].Similarity < similarity {
			at--
		}
		best = slices.Insert(best, at, Match{first + i, similarity})
	}
	return best
}

package shift

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// outlierRatio is how many times the median distance a word may have and still steer the map.
const outlierRatio = 2.5

type aligned struct {
	pair
	cosines [2]*embedding.Products
}

// Aligned compares two spaces by cosine, after an orthogonal map of one onto the other.
func Aligned(a, b *embedding.Space) (Comparison, error) {
	p, err := newPair(a, b)
	if err != nil {
		return nil, err
	}
	p.centre()
	mapping, err := fit(p.spaces[0].Select(p.shared[0]), p.spaces[1].Select(p.shared[1]))
	if err != nil {
		return nil, err
	}
	p.spaces[0] = mapping.Apply(p.spaces[0])
	return &aligned{p, [2]*embedding.Products{p.spaces[1].Products(p.spaces[0]), p.spaces[0].Products(p.spaces[1])}}, nil
}

// fit maps twice, the second time without the words that the first map left far
// apart. In a small vocabulary, a shifted word would bend the map towards itself.
func fit(from, onto *embedding.Space) (embedding.Mapping, error) {
	mapping, err := embedding.Orthogonal(from, onto)
	if err != nil {
		return nil, err
	}
	mapped, distances := mapping.Apply(from), make([]float32, len(from.Words))
	for i := range distances {
		distances[i] = max(0, 1-embedding.Dot(mapped.Vector(i), onto.Vector(i)))
	}
	limit := outlierRatio * slices.Sorted(slices.Values(distances))[len(distances)/2]
	var steady []int
	for i, distance := range distances {
		if distance <= limit {
			steady = append(steady, i)
		}
	}
	if len(steady) == len(distances) {
		return mapping, nil
	}
	return embedding.Orthogonal(from.Select(steady), onto.Select(steady))
}

func (a *aligned) Profile() Profile {
	return a.profile(func(i, j int) (similarity, distance float64) {
		cosine := float64(embedding.Dot(a.spaces[0].Vector(i), a.spaces[1].Vector(j)))
		return cosine, math.Log(max(1e-6, 1-cosine))
	})
}

func (a *aligned) Similarities(side, word int) []float32 {
	return a.cosines[side].Of(word)
}

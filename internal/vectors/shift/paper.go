package shift

import (
	"math/rand/v2"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

const (
	// frequentShare is the paper's: anchors come from the 60% most frequent words.
	frequentShare = 0.6
	// sampledShare is the part of those that is drawn, which the paper leaves open.
	sampledShare = 0.8
)

// Regression relates two spaces as the paper does, by least squares.
type Regression struct {
	pair
	// cosines sets each side's image in the other's space against the other's words.
	cosines [2]*embedding.Products
}

// Regress maps each space onto the other, by a random sample of its frequent words.
func Regress(a, b *embedding.Space, random *rand.Rand) (*Regression, error) {
	p, err := newPair(a, b)
	if err != nil {
		return nil, err
	}
	r := &Regression{pair: p}
	r.spaces = [2]*embedding.Space{p.spaces[0].Unit(), p.spaces[1].Unit()}
	for side, space := range p.spaces {
		from, onto := embedding.Shared(space, p.spaces[1-side])
		sample := random.Perm(int(frequentShare * float64(len(from))))
		sample = sample[:int(sampledShare*float64(len(sample)))]
		mapping, err := embedding.LeastSquares(space.Select(from).Select(sample), p.spaces[1-side].Select(onto).Select(sample))
		if err != nil {
			return nil, err
		}
		r.cosines[side] = r.spaces[1-side].Products(mapping.Apply(space).Unit())
	}
	return r, nil
}

// Similarities implements Relation.
func (r *Regression) Similarities(side, word int) []float32 {
	return r.cosines[side].Of(word)
}

// Misalignments is the paper's Algorithm 1 for each of a side's shared words.
// The score is 0 where a word is its own neighbour, and grows as it is further from being so.
func (r *Regression) Misalignments(side int) []Finding {
	findings := make([]Finding, len(r.shared[side]))
	for _, k := range inOrder(r.shared[side]) {
		i := r.shared[side][k]
		similarities := r.Similarities(side, i)
		best := highest(similarities)
		f := untested(r.spaces[side].Words[i], side)
		f.Counts = [2]int{r.spaces[0].Counts[r.shared[0][k]], r.spaces[1].Counts[r.shared[1][k]]}
		f.Neighbour = r.spaces[1-side].Words[best]
		f.Similarity, f.Self = float64(similarities[best]), float64(similarities[r.shared[1-side][k]])
		f.Score = f.Similarity - f.Self
		findings[k] = f
	}
	return findings
}

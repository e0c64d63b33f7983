package shift

import (
	"errors"
	"math"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

const (
	// MaxWords is the number of a variety's most frequent words that are compared.
	MaxWords = 30_000
	// MinShared is the fewest shared words that two spaces can be compared by.
	MinShared = 50
)

// ErrFewWords says that two spaces share under MinShared words.
var ErrFewWords = errors.New("too few frequent words in common")

// Relation links the vectors of two varieties, sides 0 and 1.
type Relation interface {
	// Space returns a side's words.
	Space(side int) *embedding.Space
	// Similarities says how like a side's word each word of the other side is.
	// The next call may reuse the slice. Asking for words in their order is fastest.
	Similarities(side, word int) []float32
}

// Comparison is a Relation that can measure every word that both sides have.
type Comparison interface {
	Relation
	Profile() Profile
}

// Profile has one entry for each word that two spaces share.
type Profile struct {
	Words []string
	// Frequencies holds the log of the harmonic mean of a word's two counts,
	// which is what the noise in its distance depends on.
	Frequencies []float64
	// Similarities holds the cosine, or the share of common neighbours, of a word's two vectors.
	Similarities []float64
	// Distances falls as similarity rises, on a scale where noise is about symmetric.
	Distances []float64
}

// pair is two spaces, with the positions in each of the words that they share.
type pair struct {
	spaces [2]*embedding.Space
	shared [2][]int
}

func newPair(a, b *embedding.Space) (pair, error) {
	p := pair{spaces: [2]*embedding.Space{a.First(MaxWords), b.First(MaxWords)}}
	p.shared[0], p.shared[1] = embedding.Shared(p.spaces[0], p.spaces[1])
	if len(p.shared[0]) < MinShared {
		return p, ErrFewWords
	}
	return p, nil
}

// centre makes unit vectors around the shared words' mean, which otherwise dominates every cosine.
func (p *pair) centre() {
	for side, space := range p.spaces {
		p.spaces[side] = space.Unit().CentredOn(p.shared[side]).Unit()
	}
}

// Space implements Relation.
func (p *pair) Space(side int) *embedding.Space { return p.spaces[side] }

func (p *pair) profile(measure func(i, j int) (similarity, distance float64)) Profile {
	var profile Profile
	for k, i := range p.shared[0] {
		j := p.shared[1][k]
		x, y := float64(p.spaces[0].Counts[i]), float64(p.spaces[1].Counts[j])
		similarity, distance := measure(i, j)
		profile.Words = append(profile.Words, p.spaces[0].Words[i])
		profile.Frequencies = append(profile.Frequencies, math.Log(2*x*y/(x+y)))
		profile.Similarities = append(profile.Similarities, similarity)
		profile.Distances = append(profile.Distances, distance)
	}
	return profile
}

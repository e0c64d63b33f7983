package shift

import (
	"math/rand/v2"

	"github.com/isogloss/isogloss/pkg/embedding"
)

const (
	// frequentShare is the paper's: anchors come from the 60% most frequent words.
	frequentShare = 0.6
	// sampledShare is the part of those that is drawn, which the paper leaves open.
	sampledShare = 0.8
)

// Misalignment is the result of the paper's Algorithm 1 for one word.
type Misalignment struct {
	Word, Neighbour string
	// Counts holds the word's count in the space that was mapped, then in the other.
	Counts [2]int
	// Similarity is the cosine to the nearest word of the other space, and Self that to the word itself.
	Similarity, Self float64
}

// Score is 0 where a word is its own neighbour, and grows as it is further from being so.
func (m Misalignment) Score() float64 { return m.Similarity - m.Self }

// Misalignments maps one space onto another by least squares and scores their
// shared words, most frequent first.
func Misalignments(from, onto *embedding.Space, random *rand.Rand) ([]Misalignment, error) {
	from, onto = from.First(MaxWords), onto.First(MaxWords)
	inFrom, inOnto := embedding.Shared(from, onto)
	if len(inFrom) < MinShared {
		return nil, ErrFewWords
	}
	sources, targets := from.Select(inFrom), onto.Select(inOnto)
	anchors := random.Perm(int(frequentShare * float64(len(inFrom))))
	anchors = anchors[:int(sampledShare*float64(len(anchors)))]
	mapping, err := embedding.LeastSquares(sources.Select(anchors), targets.Select(anchors))
	if err != nil {
		return nil, err
	}
	mapped, onto := mapping.Apply(sources).Unit(), onto.Unit()
	scored := make([]Misalignment, len(inFrom))
	for i, matches := range onto.NearestEach(mapped, 1) {
		best, self := matches[0], matches[0].Similarity
		if best.Position != inOnto[i] {
			self = min(self, embedding.Dot(mapped.Vector(i), onto.Vector(inOnto[i])))
		}
		scored[i] = Misalignment{
			Word: sources.Words[i], Neighbour: onto.Words[best.Position], Counts: [2]int{sources.Counts[i], targets.Counts[i]},
			Similarity: float64(best.Similarity), Self: float64(self),
		}
	}
	return scored, nil
}

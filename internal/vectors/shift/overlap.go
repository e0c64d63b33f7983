package shift

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// maxLandmarks is the number of most frequent shared words that can be neighbours.
const maxLandmarks = 5000

type overlapping struct {
	pair
	k      int
	buffer []float32
	// neighbours lists each word's nearest landmarks, and near each landmark's words, for each side.
	neighbours, near [2][][]int32
}

// Overlapping compares two spaces by how many of a word's k nearest neighbours
// they agree on (Gonen et al. 2020), which needs no alignment. Neighbours are
// taken from the shared words, and are at most a tenth of them.
func Overlapping(a, b *embedding.Space, k int) (Comparison, error) {
	p, err := newPair(a, b)
	if err != nil {
		return nil, err
	}
	p.centre()
	count := min(maxLandmarks, len(p.shared[0]))
	o := &overlapping{pair: p, k: min(k, count/10), buffer: make([]float32, max(len(p.spaces[0].Words), len(p.spaces[1].Words)))}
	for side := range p.spaces {
		o.findNeighbours(side, p.shared[side][:count])
	}
	return o, nil
}

func (o *overlapping) findNeighbours(side int, landmarks []int) {
	space := o.spaces[side]
	o.neighbours[side], o.near[side] = make([][]int32, len(space.Words)), make([][]int32, len(landmarks))
	for word, matches := range space.Select(landmarks).Nearest(space, o.k+1) {
		matches = slices.DeleteFunc(matches, func(m embedding.Match) bool { return landmarks[m.Position] == word })
		o.neighbours[side][word] = make([]int32, 0, o.k)
		for _, match := range matches[:o.k] {
			o.neighbours[side][word] = append(o.neighbours[side][word], int32(match.Position))
			o.near[side][match.Position] = append(o.near[side][match.Position], int32(word))
		}
	}
}

func (o *overlapping) Profile() Profile {
	return o.profile(func(i, j int) (similarity, distance float64) {
		common := 0.0
		for _, landmark := range o.neighbours[0][i] {
			if slices.Contains(o.neighbours[1][j], landmark) {
				common++
			}
		}
		return common / float64(o.k), math.Log((float64(o.k) - common + 1) / (common + 1))
	})
}

func (o *overlapping) Similarities(side, word int) []float32 {
	similarities := o.buffer[:len(o.spaces[1-side].Words)]
	clear(similarities)
	for _, landmark := range o.neighbours[side][word] {
		for _, other := range o.near[1-side][landmark] {
			similarities[other] += 1 / float32(o.k)
		}
	}
	return similarities
}

package shift

import (
	"cmp"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/lists"
)

// nameNeighbours gives each finding the word of the other side that is most like it, over all seeds.
func nameNeighbours(findings []Finding, seeds []Comparison) {
	positions := [2]map[string]int{seeds[0].Space(0).Index(), seeds[0].Space(1).Index()}
	sums := [2][]float32{make([]float32, len(positions[1])), make([]float32, len(positions[0]))}
	choices := make([]int, len(seeds))
	words := lists.Map(findings, func(f Finding) int { return positions[f.Side][f.Word] })
	for _, i := range inOrder(words) {
		f := &findings[i]
		sum := sums[f.Side]
		clear(sum)
		for s, comparison := range seeds {
			similarities := comparison.Similarities(f.Side, words[i])
			choices[s] = highest(similarities)
			f32.Add(sum, sum, similarities)
		}
		best := highest(sum)
		agreeing := lists.Count(choices, func(choice int) bool { return choice == best })
		f.Neighbour = seeds[0].Space(1 - f.Side).Words[best]
		f.Similarity, f.Stability = float64(sum[best])/float64(len(seeds)), float64(agreeing)/float64(len(seeds))
	}
}

// inOrder returns the indexes that sort some positions.
func inOrder(positions []int) []int {
	order := make([]int, len(positions))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return positions[a] - positions[b] })
	return order
}

// highest returns the first position of the largest value.
func highest(values []float32) int {
	return slices.Index(values, f32.Max(values))
}

// Neighbours ranks the other side's words by their likeness to a side's word,
// over all seeds. It returns nil if the word has no vector.
func Neighbours[R Relation](seeds []R, side int, word string) []string {
	position := slices.Index(seeds[0].Space(side).Words, word)
	if position < 0 {
		return nil
	}
	others := seeds[0].Space(1 - side).Words
	sum := make([]float32, len(others))
	for _, relation := range seeds {
		f32.Add(sum, sum, relation.Similarities(side, position))
	}
	index := seeds[0].Space(1 - side).Index()
	return slices.SortedStableFunc(slices.Values(others), func(a, b string) int { return cmp.Compare(sum[index[b]], sum[index[a]]) })
}

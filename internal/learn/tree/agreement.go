package tree

import (
	"math"
	"slices"
)

// Holds reports whether a branch holds all leaves with a label, and no leaf with another. Leaves
// with an empty label may lie anywhere.
func (n *Node) Holds(labels []string, label string) bool {
	wanted := tally(n.Leaves, labels)[label]
	return slices.ContainsFunc(n.Branches(), func(branch *Node) bool {
		counts := tally(branch.Leaves, labels)
		return len(counts) == 1 && counts[label] == wanted
	})
}

func tally(leaves []int, labels []string) map[string]int {
	counts := map[string]int{}
	for _, leaf := range leaves {
		if labels[leaf] != "" {
			counts[labels[leaf]]++
		}
	}
	return counts
}

// AdjustedRand is Hubert and Arabie's index of how well clusters agree with labels: 1 if they are
// the same, and about 0 by chance. It is NaN where there is nothing to agree on.
func AdjustedRand(clusters []*Node, labels []string) float64 {
	pairs := func(n int) float64 { return float64(n*(n-1)) / 2 }
	var both, clustered, labelled float64
	sizes, all := map[string]int{}, 0
	for _, cluster := range clusters {
		size := 0
		for label, count := range tally(cluster.Leaves, labels) {
			both, size, sizes[label] = both+pairs(count), size+count, sizes[label]+count
		}
		clustered, all = clustered+pairs(size), all+size
	}
	for _, size := range sizes {
		labelled += pairs(size)
	}
	if labelled == 0 || len(sizes) < 2 {
		return math.NaN()
	}
	expected := clustered * labelled / pairs(all)
	return (both - expected) / ((clustered+labelled)/2 - expected)
}

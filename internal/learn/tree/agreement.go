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
// It counts the pairs of leaves from different groups, and without groups all.
func AdjustedRand(clusters []*Node, labels, groups []string) float64 {
	type key struct {
		cluster      int
		label, group string
	}
	// pairs counts those that share a cluster, a label, both or anything.
	pairs := func(sameCluster, sameLabel bool) (count float64) {
		met, inGroup := map[key]float64{}, map[key]float64{}
		for c, cluster := range clusters {
			for _, leaf := range cluster.Leaves {
				if labels[leaf] == "" {
					continue
				}
				var k key
				if sameCluster {
					k.cluster = c
				}
				if sameLabel {
					k.label = labels[leaf]
				}
				count += met[k]
				met[k]++
				if groups != nil {
					k.group = groups[leaf]
					count -= inGroup[k]
					inGroup[k]++
				}
			}
		}
		return count
	}
	all, clustered, labelled := pairs(false, false), pairs(true, false), pairs(false, true)
	if labelled == 0 || labelled == all {
		return math.NaN()
	}
	expected := clustered * labelled / all
	return (pairs(true, true) - expected) / ((clustered+labelled)/2 - expected)
}

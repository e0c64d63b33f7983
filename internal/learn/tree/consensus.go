package tree

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Consensus returns the tree of the branches that more than half of the trees have.
func Consensus(trees []*Node) *Node {
	var branches []*Node
	votes := map[string]int{}
	for _, t := range trees {
		for _, branch := range t.Branches() {
			key := branch.key()
			if votes[key]++; votes[key] == len(trees)/2+1 {
				branches = append(branches, &Node{Leaves: branch.Leaves})
			}
		}
	}
	slices.SortStableFunc(branches, func(a, b *Node) int { return cmp.Compare(len(a.Leaves), len(b.Leaves)) })
	// Any two such branches share a tree, so they are nested or apart.
	top := make([]*Node, len(trees[0].Leaves))
	for leaf := range top {
		top[leaf] = &Node{Leaves: []int{leaf}}
	}
	for _, branch := range branches {
		branch.Support = float64(votes[branch.key()]) / float64(len(trees))
		for _, leaf := range branch.Leaves {
			if top[leaf].Leaves[0] == leaf {
				branch.Children = append(branch.Children, top[leaf])
			}
			top[leaf] = branch
		}
	}
	return top[0]
}

// key is the same for branches that have the same leaves.
func (n *Node) key() string {
	key := make([]byte, 0, 2*len(n.Leaves))
	for _, leaf := range n.Leaves {
		key = binary.AppendUvarint(key, uint64(leaf))
	}
	return string(key)
}

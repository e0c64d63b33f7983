// Package tree joins texts into trees by their distances.
//
// [Ward] builds one tree from a matrix of distances, such as package delta gives. Since one
// sample of text may be lucky, build a tree for each of many resamples, and keep with [Consensus]
// the branches that most of them have. [Node.Newick] writes either for other programs.
package tree

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Node is a leaf, or a branch with its children.
type Node struct {
	// Leaves holds the rows of the distance matrix under the node, in rising order.
	Leaves   []int
	Children []*Node
	// Height is the distance at which a branch of a Ward tree was joined.
	Height float64
	// Support is the share of the trees that have a branch of a consensus.
	Support float64
}

// Branches returns the node and all under it that are no leaves.
func (n *Node) Branches() (branches []*Node) {
	var visit func(*Node)
	visit = func(n *Node) {
		if n.Children != nil {
			branches = append(branches, n)
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(n)
	return branches
}

// Cut returns the clusters that are left when a Ward tree's highest joins are undone.
func (n *Node) Cut(clusters int) []*Node {
	parts := []*Node{n}
	for len(parts) < min(clusters, len(n.Leaves)) {
		highest := -1
		for i, part := range parts {
			if part.Children != nil && (highest < 0 || part.Height > parts[highest].Height) {
				highest = i
			}
		}
		parts = slices.Replace(parts, highest, highest+1, parts[highest].Children...)
	}
	return parts
}

// Newick writes the tree with the given names for its leaves. A Ward tree has the differences
// of its heights as lengths; a consensus has its support, from 0 to 1, as the names of branches.
func (n *Node) Newick(names []string) string {
	var out strings.Builder
	n.write(&out, names, n.Support == 0)
	return out.String() + ";\n"
}

func (n *Node) write(out *strings.Builder, names []string, lengths bool) {
	if n.Children == nil {
		out.WriteString(quoted(names[n.Leaves[0]]))
		return
	}
	separator := "("
	for _, child := range n.Children {
		out.WriteString(separator)
		if child.write(out, names, lengths); lengths {
			out.WriteString(":" + strconv.FormatFloat(n.Height-child.Height, 'f', 9, 64))
		}
		separator = ","
	}
	if out.WriteString(")"); !lengths {
		out.WriteString(strconv.FormatFloat(n.Support, 'g', 3, 64))
	}
}

// quoted leaves underscores bare, as R's ape writes and reads them.
func quoted(name string) string {
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`()[]{}':;,"=\#`, r) }) {
		return name
	}
	return "'" + escaper.Replace(name) + "'"
}

var escaper = strings.NewReplacer("'", "''", "\n", " ", "\r", " ")

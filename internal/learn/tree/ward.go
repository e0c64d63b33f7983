package tree

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"github.com/isogloss/isogloss/internal/lists"
)

// Ward joins, time and again, the two clusters whose union adds least to the squared distances
// within clusters. Its heights are those of ward.D2 in R's hclust.
func Ward(distances [][]float64) *Node {
	copied := lists.Map(distances, slices.Clone)
	return WardInPlace(copied)
}

// WardInPlace is Ward on the distances above the diagonal, which it uses up.
func WardInPlace(distances [][]float64) *Node {
	n, squares := len(distances), distances
	clusters, sizes, active := make([]*Node, n), make([]float64, n), make([]int, n)
	for i, row := range squares {
		clusters[i], sizes[i], active[i] = &Node{Leaves: []int{i}}, 1, i
		f64.Mul(row[i+1:], row[i+1:], row[i+1:])
	}
	// nearest holds each cluster's nearest among the later ones, and least how near. A join changes that for few of them.
	nearest, least := make([]int, n), make([]float64, n)
	for i := range n - 1 {
		nearest[i], least[i] = nearestOf(squares[i], active[i+1:])
	}
	for len(active) > 1 {
		a, joined := nearestOf(least, active[:len(active)-1])
		b := nearest[a]
		gone := slices.Index(active, b)
		active = slices.Delete(active, gone, gone+1)
		for _, k := range active { // the update of Lance and Williams
			toA, toB := &squares[min(a, k)][max(a, k)], squares[min(b, k)][max(b, k)]
			*toA = ((sizes[a]+sizes[k])**toA + (sizes[b]+sizes[k])*toB - sizes[k]*joined) / (sizes[a] + sizes[b] + sizes[k])
		}
		for at, i := range active[:min(gone, len(active)-1)] {
			if i == a || nearest[i] == a || nearest[i] == b || i < a && squares[i][a] <= least[i] {
				nearest[i], least[i] = nearestOf(squares[i], active[at+1:])
			}
		}
		leaves := slices.Concat(clusters[a].Leaves, clusters[b].Leaves)
		slices.Sort(leaves)
		clusters[a] = &Node{Leaves: leaves, Children: []*Node{clusters[a], clusters[b]}, Height: math.Sqrt(max(joined, 0))}
		sizes[a] += sizes[b]
	}
	return clusters[0]
}

func nearestOf(squares []float64, among []int) (nearest int, least float64) {
	nearest, least = among[0], squares[among[0]]
	for _, k := range among {
		if squares[k] < least {
			nearest, least = k, squares[k]
		}
	}
	return nearest, least
}

package tree

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Ward joins, time and again, the two clusters whose union adds least to the squared distances
// within clusters. Its heights are those of ward.D2 in R's hclust.
func Ward(distances [][]float64) *Node {
	clusters, squares, active := make([]*Node, len(distances)), make([][]float64, len(distances)), make([]int, len(distances))
	for i, row := range distances {
		clusters[i], active[i] = &Node{Leaves: []int{i}}, i
		squares[i] = floats.MulTo(make([]float64, len(row)), row, row)
	}
	// nearest holds each cluster's nearest among the later ones. A join changes it for few of them.
	nearest := make([]int, len(distances))
	for i := range len(active) - 1 {
		nearest[i] = nearestOf(squares[i], active[i+1:])
	}
	size := func(i int) float64 { return float64(len(clusters[i].Leaves)) }
	for len(active) > 1 {
		a := slices.MinFunc(active[:len(active)-1], func(i, k int) int { return cmp.Compare(squares[i][nearest[i]], squares[k][nearest[k]]) })
		b := nearest[a]
		joined := squares[a][b]
		active = slices.DeleteFunc(active, func(i int) bool { return i == b })
		for _, k := range active { // the update of Lance and Williams
			squares[a][k] = ((size(a)+size(k))*squares[a][k] + (size(b)+size(k))*squares[b][k] - size(k)*joined) / (size(a) + size(b) + size(k))
			squares[k][a] = squares[a][k]
		}
		for at, i := range active[:len(active)-1] {
			if i == a || nearest[i] == a || nearest[i] == b || i < a && squares[i][a] <= squares[i][nearest[i]] {
				nearest[i] = nearestOf(squares[i], active[at+1:])
			}
		}
		leaves := slices.Concat(clusters[a].Leaves, clusters[b].Leaves)
		slices.Sort(leaves)
		clusters[a] = &Node{Leaves: leaves, Children: []*Node{clusters[a], clusters[b]}, Height: math.Sqrt(max(joined, 0))}
	}
	return clusters[0]
}

func nearestOf(squares []float64, among []int) int {
	nearest := among[0]
	for _, k := range among {
		if squares[k] < squares[nearest] {
			nearest = k
		}
	}
	return nearest
}

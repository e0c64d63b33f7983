package tree

import (
	"math"
	"slices"
)

// Ward joins, time and again, the two clusters whose union adds least to the squared distances
// within clusters. Its heights are those of ward.D2 in R's hclust.
func Ward(distances [][]float64) *Node {
	clusters, squares, active := make([]*Node, len(distances)), make([][]float64, len(distances)), make([]int, len(distances))
	for i, row := range distances {
		clusters[i], active[i] = &Node{Leaves: []int{i}}, i
		for _, distance := range row {
			squares[i] = append(squares[i], distance*distance)
		}
	}
	size := func(i int) float64 { return float64(len(clusters[i].Leaves)) }
	for len(active) > 1 {
		a, b := nearestPair(squares, active)
		joined := squares[a][b]
		active = slices.DeleteFunc(active, func(i int) bool { return i == b })
		for _, k := range active { // the update of Lance and Williams
			squares[a][k] = ((size(a)+size(k))*squares[a][k] + (size(b)+size(k))*squares[b][k] - size(k)*joined) / (size(a) + size(b) + size(k))
			squares[k][a] = squares[a][k]
		}
		leaves := slices.Concat(clusters[a].Leaves, clusters[b].Leaves)
		slices.Sort(leaves)
		clusters[a] = &Node{Leaves: leaves, Children: []*Node{clusters[a], clusters[b]}, Height: math.Sqrt(max(joined, 0))}
	}
	return clusters[0]
}

func nearestPair(squares [][]float64, active []int) (a, b int) {
	a, b, least := active[0], active[1], math.Inf(1)
	for at, i := range active {
		row := squares[i]
		for _, k := range active[at+1:] {
			if row[k] < least {
				a, b, least = i, k, row[k]
			}
		}
	}
	return a, b
}

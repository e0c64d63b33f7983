package stats

import (
	"cmp"
	"math"
	"slices"
)

// BenjaminiHochberg corrects p-values for their number, holding the share of
// false findings among all findings. A NaN stays NaN and is not counted.
func BenjaminiHochberg(p []float64) []float64 {
	var order []int
	for i, value := range p {
		if !math.IsNaN(value) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	corrected, lowest := slices.Clone(p), 1.0
	for rank, i := range slices.Backward(order) {
		lowest = min(lowest, p[i]*float64(len(order))/float64(rank+1))
		corrected[i] = lowest
	}
	return corrected
}

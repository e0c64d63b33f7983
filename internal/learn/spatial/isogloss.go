package spatial

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/geo"
)

// Smooth shrinks each place's rate towards that of the places whose cells touch its own, the more the less
// text it has, as local empirical Bayes estimates do (Marshall 1991). All neighbours together weigh at most
// as much as a place of median size and a half.
func (s *Survey) Smooth(rates []float64) []float64 {
	typical, smooth := median(s.evidence), slices.Clone(rates)
	for place := range smooth {
		var sum, total float64
		neighbours, lengths := s.Cells.Neighbours(place)
		for k, other := range neighbours {
			weight := 1.5 * min(s.evidence[other], typical) * lengths[k] / floats.Sum(lengths)
			sum, total = sum+weight*rates[other], total+weight
		}
		smooth[place] = (sum + s.evidence[place]*rates[place]) / (total + s.evidence[place])
	}
	return smooth
}

// Isogloss returns the line between the places where a rate is low and those where it is high, on the plane of
// the cells, and the mean rates of the two. It starts from a threshold on the smoothed rates. Then, by iterated conditional
// modes (Besag 1986), each place takes the side that best fits both the root of its own rate and its neighbours' sides.
func (s *Survey) Isogloss(rates []float64) (line orb.MultiLineString, means [2]float64) {
	// A place that all its neighbours outvote needs so much log-likelihood to keep its side.
	const cohesion, rounds = 5, 10
	smooth, typical := s.Smooth(rates), median(s.evidence)
	threshold := otsu(smooth)
	sides, roots, weights := make([]int, len(rates)), make([]float64, len(rates)), make([]float64, len(rates))
	for place, rate := range rates {
		roots[place], weights[place] = math.Sqrt(rate), min(2, s.evidence[place]/typical)
		if smooth[place] > threshold {
			sides[place] = 1
		}
	}
	for range rounds {
		levels, variance := sideMeans(roots, weights, sides), 1e-12
		for place, root := range roots {
			variance += weights[place] * (root - levels[sides[place]]) * (root - levels[sides[place]]) / float64(len(roots))
		}
		for place, root := range roots {
			odds := weights[place] * (levels[1] - levels[0]) * (root - (levels[0]+levels[1])/2) / variance
			neighbours, lengths := s.Cells.Neighbours(place)
			for k, other := range neighbours {
				odds += cohesion * float64(2*sides[other]-1) * lengths[k] / floats.Sum(lengths)
			}
			sides[place] = 0
			if odds > 0 { // and not NaN, as where one side is empty
				sides[place] = 1
			}
		}
	}
	return s.Cells.Trimmed(s.Lines(sides)), sideMeans(rates, weights, sides)
}

func sideMeans(values, weights []float64, sides []int) [2]float64 {
	var sums, totals [2]float64
	for place, side := range sides {
		sums[side] += weights[place] * values[place]
		totals[side] += weights[place]
	}
	return [2]float64{sums[0] / totals[0], sums[1] / totals[1]}
}

// otsu returns the threshold that leaves the least variance on its two sides (Otsu 1979).
func otsu(values []float64) (threshold float64) {
	sorted := slices.Sorted(slices.Values(values))
	n, total := float64(len(sorted)), floats.Sum(sorted)
	threshold = sorted[len(sorted)-1]
	var below, best float64
	for i, value := range sorted[:len(sorted)-1] {
		below += value
		count := float64(i + 1)
		gap := (total-below)/(n-count) - below/count
		between := count * (n - count) * gap * gap
		if between > best && value < sorted[i+1] {
			best, threshold = between, (value+sorted[i+1])/2
		}
	}
	return threshold
}

// Lines returns the rounded lines between places of different sides, on the plane of the cells. A place
// whose side is below 0 has none. One that has no neighbour of its own side is an outlier, and gets no line.
func (s *Survey) Lines(sides []int) orb.MultiLineString {
	settled := slices.Clone(sides)
	for place, side := range sides {
		neighbours, lengths := s.Cells.Neighbours(place)
		if side >= 0 && len(neighbours) > 0 && !slices.ContainsFunc(neighbours, func(other int) bool { return sides[other] == side }) {
			settled[place] = sides[neighbours[floats.MaxIdx(lengths)]]
		}
	}
	return geo.Rounded(s.Cells.Between(func(place, neighbour int) bool {
		return settled[neighbour] >= 0 && settled[place] > settled[neighbour]
	}))
}

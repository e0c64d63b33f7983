package spatial

import (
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

// Isogloss returns the line between the places where a smoothed rate is high and those where it is low,
// on the plane of the cells, and the rate that parts them.
func (s *Survey) Isogloss(smooth []float64) (line orb.MultiLineString, threshold float64) {
	threshold = otsu(smooth)
	sides := make([]int, len(smooth))
	for place, rate := range smooth {
		if rate > threshold {
			sides[place] = 1
		}
	}
	return s.Lines(sides), threshold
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

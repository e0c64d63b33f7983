package shift

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
)

// point is a value at a frequency.
type point struct{ frequency, value float64 }

// trend gives the usual level and spread of a value at each frequency. It
// joins the means and deviations of bands of equally many points.
type trend []band

type band struct{ frequency, mean, sd float64 }

func newTrend(points []point) trend {
	points = slices.Clone(points)
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.frequency, b.frequency) })
	t := make(trend, max(1, min(30, len(points)/150)))
	for i := range t {
		var frequencies, values []float64
		for _, p := range points[i*len(points)/len(t) : (i+1)*len(points)/len(t)] {
			frequencies, values = append(frequencies, p.frequency), append(values, p.value)
		}
		mean, sd := stat.PopMeanStdDev(values, nil)
		t[i] = band{stat.Mean(frequencies, nil), mean, max(1e-6, sd)}
	}
	return t
}

// standardise says how many deviations a point lies above the usual level.
func (t trend) standardise(p point) float64 {
	above, _ := slices.BinarySearchFunc(t, p.frequency, func(b band, f float64) int { return cmp.Compare(b.frequency, f) })
	low, high, share := t[max(0, above-1)], t[min(len(t)-1, above)], 0.0
	if high.frequency > low.frequency {
		share = (p.frequency - low.frequency) / (high.frequency - low.frequency)
	}
	return (p.value - low.mean - share*(high.mean-low.mean)) / (low.sd + share*(high.sd-low.sd))
}

// standardiseAll puts the observed row and the null rows, in place, on the
// null's scale, and then moves each row's median to zero. What one split does to
// all words alike says nothing about any one word.
func standardiseAll(observed []point, null [][]point) {
	t := newTrend(slices.Concat(null...))
	for _, row := range append([][]point{observed}, null...) {
		values := lists.Map(row, t.standardise)
		median := slices.Sorted(slices.Values(values))[len(values)/2]
		for i := range row {
			row[i].value = values[i] - median
		}
	}
}

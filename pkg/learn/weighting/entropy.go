package weighting

import (
	"math"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// entropy returns log-entropy weighting. With tf a count and N the number of documents:
//
//	p = tf / (smoothing + the feature's total)
//	g = 1 + Σ p·log(p) / log N
//	value = g·log(1 + tf)
//
// The dialect paper takes log(1 + p) and a smoothing of 1, which keeps g near 1.
func entropy(log func(float64) float64, smoothing float64) Scheme {
	return func(counts *matrix.Matrix) *Weights {
		totals := counts.Totals(matrix.Range(len(counts.Rows)))
		term := func(column int, count float64) float64 {
			p := count / (smoothing + totals[column])
			return p * log(p)
		}
		// Most counts are small, so tallying them saves most of the logarithms.
		sums, tallies := make([]float64, counts.Columns), make([][smallCounts]int32, counts.Columns)
		for _, row := range counts.Rows {
			for k, column := range row.Columns {
				if count := row.Values[k]; count < smallCounts {
					tallies[column][int(count)]++
				} else {
					sums[column] += term(int(column), float64(count))
				}
			}
		}
		for column := range sums {
			for count, documents := range tallies[column] {
				if documents > 0 {
					sums[column] += float64(documents) * term(column, float64(count))
				}
			}
			sums[column] = 1 + sums[column]/math.Log(float64(len(counts.Rows)))
		}
		return &Weights{Global: sums, before: damped(math.Log1p)}
	}
}

const smallCounts = 32

// damped returns the function that replaces each count by damp of it.
func damped(damp func(count float64) float64) func([]float32) {
	var small [smallCounts]float32
	for count := range small {
		small[count] = float32(damp(float64(count)))
	}
	return func(values []float32) {
		for k, count := range values {
			if count < smallCounts {
				values[k] = small[int(count)]
			} else {
				values[k] = float32(damp(float64(count)))
			}
		}
	}
}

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
		// Most counts are small, so tallying them saves most of the logarithms.
		tallies, large := make([][smallCounts]int32, counts.Columns), make([][]float32, counts.Columns)
		for _, row := range counts.Rows {
			for k, column := range row.Columns {
				if count := row.Values[k]; count < smallCounts {
					tallies[column][int(count)%smallCounts]++
				} else {
					large[column] = append(large[column], count)
				}
			}
		}
		global := make([]float64, counts.Columns)
		for column := range global {
			all, sum := smoothing+total(large[column]), 0.0
			for count, documents := range &tallies[column] {
				all += float64(count * int(documents))
			}
			term := func(count float64) float64 { return count / all * log(count/all) }
			for count, documents := range &tallies[column] {
				if documents > 0 {
					sum += float64(documents) * term(float64(count))
				}
			}
			for _, count := range large[column] {
				sum += term(float64(count))
			}
			global[column] = 1 + sum/math.Log(float64(len(counts.Rows)))
		}
		return &Weights{Global: global, before: damped(math.Log1p)}
	}
}

const smallCounts = 32

// damped returns the function that replaces each count by damp of it.
func damped(damp func(count float64) float64) func([]float32) {
	var known [16 * smallCounts]float32
	for count := range known {
		known[count] = float32(damp(float64(count)))
	}
	return func(values []float32) {
		for k, count := range values {
			if whole := uint(int(count)); whole < uint(len(known)) {
				values[k] = known[whole]
			} else {
				values[k] = float32(damp(float64(count)))
			}
		}
	}
}

package weighting

import (
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// fitZScore takes each count as a share of its document's total, which removes length,
// then centres and scales it. Dividing by the root of the number of features gives rows
// of about unit length, so that one strength of penalty suits any number of them.
func fitZScore(counts *matrix.Matrix) *Weights {
	w := standardise(counts, total, false)
	w.before = func(values []float32) { divide(values, total(values)) }
	return w
}

// fitRootZScore takes the shares' square roots first. That evens out their variance, so that one text
// which is full of a word does not set the scale for all.
func fitRootZScore(counts *matrix.Matrix) *Weights {
	w := standardise(counts, total, true)
	w.before = func(values []float32) {
		divide(values, total(values))
		f32.Sqrt(values, values)
	}
	return w
}

// standardise centres and scales each column, once each row is divided by its size, and perhaps its root is taken.
func standardise(counts *matrix.Matrix, size func([]float32) float64, root bool) *Weights {
	sums, squares := make([]float64, counts.Columns), make([]float64, counts.Columns)
	for _, row := range counts.Rows {
		scale := 1 / size(row.Values)
		for k, column := range row.Columns {
			share := float64(row.Values[k]) * scale
			if root {
				share = math.Sqrt(share)
			}
			sums[column] += share
			squares[column] += share * share
		}
	}
	w := &Weights{Global: make([]float64, counts.Columns), offset: make([]float64, counts.Columns)}
	documents := float64(len(counts.Rows))
	for column, sum := range sums {
		mean := sum / documents
		// A feature that does not vary, beyond rounding, keeps the factor 0.
		if variance := squares[column]/documents - mean*mean; variance > 1e-10*mean*mean {
			w.Global[column] = 1 / math.Sqrt(variance*float64(counts.Columns))
			w.offset[column] = -mean * w.Global[column]
		}
	}
	return w
}

func total(values []float32) float64 {
	sum := 0.0
	for _, value := range values {
		sum += float64(value)
	}
	return sum
}

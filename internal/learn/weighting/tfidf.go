package weighting

import (
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// fitTFIDF follows scikit-learn's defaults: tf·(1 + log((1 + N) / (1 + df))), with each
// document scaled to unit length.
func fitTFIDF(counts *matrix.Matrix) *Weights {
	global := make([]float64, counts.Columns)
	for _, row := range counts.Rows {
		for _, column := range row.Columns {
			global[column]++
		}
	}
	for column, documents := range global {
		global[column] = 1 + math.Log(float64(1+len(counts.Rows))/(1+documents))
	}
	return &Weights{Global: global, after: toUnitLength}
}

func toUnitLength(values []float32) {
	if len(values) >= 16 {
		divide(values, math.Sqrt(float64(f32.SumOfSquares(values))))
		return
	}
	var squares float32 // calling a kernel would take longer
	for _, value := range values {
		squares += value * value
	}
	scale := float32(1 / math.Sqrt(float64(squares)))
	for k := range values {
		values[k] *= scale
	}
}

// fitSublinear takes 1 + log(tf) in place of tf.
func fitSublinear(counts *matrix.Matrix) *Weights {
	w := fitTFIDF(counts)
	w.before = damped(func(count float64) float64 { return 1 + math.Log(count) })
	return w
}

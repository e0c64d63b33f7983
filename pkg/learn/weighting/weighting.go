// Package weighting turns counts into feature values. A Scheme is fitted on some
// documents, and the Weights that it gives apply to any.
package weighting

import (
	"maps"
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Scheme fits weights to counts in which every column occurs.
type Scheme func(counts *matrix.Matrix) *Weights

// ZScore is the name of the default scheme.
const ZScore = "z-score"

func schemes() map[string]Scheme {
	return map[string]Scheme{
		ZScore:                 fitZScore,
		"log-entropy":          entropy(math.Log1p, 1),
		"log-entropy-textbook": entropy(math.Log, 0),
		"tf-idf":               fitTFIDF,
	}
}

// Names lists the schemes.
func Names() []string { return slices.Sorted(maps.Keys(schemes())) }

// Named returns the scheme of one of the Names.
func Named(name string) Scheme { return schemes()[name] }

// Weights are a fitted scheme.
type Weights struct {
	// Global holds each feature's factor.
	Global []float64
	offset []float64
	// before and after change a document's values around the factors; either may be nil.
	before, after func(values []float32)
}

// Apply turns counts into feature values, in place.
func (w *Weights) Apply(counts *matrix.Matrix) *matrix.Matrix {
	for _, row := range counts.Rows {
		if w.before != nil {
			w.before(row.Values)
		}
		for k, column := range row.Columns {
			row.Values[k] *= float32(w.Global[column])
		}
		if w.after != nil {
			w.after(row.Values)
		}
	}
	counts.Offset = w.offset
	return counts
}

func divide(values []float32, by float64) {
	for k := range values {
		values[k] = float32(float64(values[k]) / by)
	}
}

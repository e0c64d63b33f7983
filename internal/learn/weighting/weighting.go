// Package weighting turns counts into feature values. A Scheme is fitted on some
// documents, and the Weights that it gives apply to any.
package weighting

import (
	"maps"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Scheme fits weights to counts in which every column occurs.
type Scheme func(counts *matrix.Matrix) *Weights

// The names of some schemes.
const (
	// ZScore is the default for classes, and RootZScore for a number. Only they give negative values.
	ZScore     = "z-score"
	RootZScore = "root-z-score"
	// Counts leaves the counts as they are.
	Counts = "counts"
	// Standardised is ZScore for dense features, which are no shares of a total. No spec names it.
	Standardised = "standardised"
)

func schemes() map[string]Scheme {
	return map[string]Scheme{
		ZScore:                 fitZScore,
		RootZScore:             fitRootZScore,
		"log-entropy":          entropy(math.Log1p, 1),
		"log-entropy-textbook": entropy(math.Log, 0),
		"tf-idf":               fitTFIDF,
		"sublinear-tf-idf":     fitSublinear,
		Counts:                 func(*matrix.Matrix) *Weights { return &Weights{} },
	}
}

// Names lists the schemes.
func Names() []string { return slices.Sorted(maps.Keys(schemes())) }

// Named returns the scheme of one of the Names.
func Named(name string) Scheme {
	if name == Standardised {
		return func(x *matrix.Matrix) *Weights { return standardise(x, func([]float32) float64 { return 1 }, false) }
	}
	return schemes()[name]
}

// Weights are a fitted scheme.
type Weights struct {
	// Global holds each feature's factor. It is nil where all are 1.
	Global []float64
	offset []float64
	// before and after change a document's values around the factors; either may be nil.
	before, after func(values []float32)
}

// Apply turns counts into feature values, in place.
func (w *Weights) Apply(counts *matrix.Matrix) *matrix.Matrix {
	if w.Global == nil {
		return counts
	}
	global := lists.Map(w.Global, func(factor float64) float32 { return float32(factor) })
	for _, row := range counts.Rows {
		if w.before != nil {
			w.before(row.Values)
		}
		for k, column := range row.Columns {
			row.Values[k] *= global[column]
		}
		if w.after != nil {
			w.after(row.Values)
		}
	}
	counts.Offset = w.offset
	return counts
}

func divide(values []float32, by float64) {
	f32.Scale(values, values, float32(1/by))
}

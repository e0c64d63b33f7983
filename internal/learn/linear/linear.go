// Package linear fits L2-penalised linear classifiers as LIBLINEAR does (Fan et al. 2008):
// the intercept is one more feature, of value 1, and more than two classes are fitted one
// against the rest.
package linear

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Parameters set the objective ½|w|² + C·Σ weight·Loss(y·w·x).
type Parameters struct {
	Loss Loss
	C    float64
	// Weights has one for each row. If it is nil, all are 1.
	Weights []float64
}

func (p Parameters) cost(row int) float64 {
	if p.Weights == nil {
		return p.C
	}
	return p.C * p.Weights[row]
}

// Model has a row of weights and an intercept for each class. With two classes, the
// first one's are the negation of the second's.
type Model struct {
	Weights    [][]float64
	Intercepts []float64
}

// Fit trains a model on rows whose labels run from 0 to classes-1. Dual ascent fits all
// classes together where it suits, and L-BFGS takes over those that it leaves unfinished.
func Fit(ctx context.Context, x *matrix.Matrix, labels []int, classes int, parameters Parameters) (*Model, error) {
	m, first := &Model{Weights: make([][]float64, classes), Intercepts: make([]float64, classes)}, 0
	if classes == 2 {
		first = 1
	}
	weights, done := make([][]float64, classes-first), make([]bool, classes-first)
	if suitsDual(x, len(weights), parameters) {
		// So many classes at a time keep their weights in the processor's cache.
		for from := 0; from < len(weights); from += matrix.WideVectors {
			some := weights[from:min(from+matrix.WideVectors, len(weights))]
			copy(done[from:], solveDual(ctx, x, labels, first+from, parameters, some))
		}
	}
	var primal *lbfgs
	if slices.Contains(done, false) && ctx.Err() == nil {
		primal = newLBFGS(x, labels, parameters)
		defer primal.x.Close()
	}
	for k, w := range weights {
		if w == nil {
			w = make([]float64, x.Columns+1)
		}
		if !done[k] && ctx.Err() == nil {
			primal.minimise(ctx, first+k, w)
		}
		m.Weights[first+k], m.Intercepts[first+k] = w[:x.Columns], w[x.Columns]
	}
	if classes == 2 {
		m.Weights[0], m.Intercepts[0] = floats.ScaleTo(make([]float64, x.Columns), -1, m.Weights[1]), -m.Intercepts[1]
	}
	return m, ctx.Err()
}

// Scores returns each row's decision value for each class.
func (m *Model) Scores(x *matrix.Matrix) [][]float64 {
	classes := len(m.Weights)
	all := make([]float64, len(x.Rows)*classes)
	for class, weights := range m.Weights {
		start := m.Intercepts[class]
		if x.Offset != nil {
			start += floats.Dot(x.Offset, weights)
		}
		for i, row := range x.Rows {
			score := start
			for k, column := range row.Columns {
				score += float64(row.Values[k]) * weights[column]
			}
			all[i*classes+class] = score
		}
	}
	return slices.AppendSeq(make([][]float64, 0, len(x.Rows)), slices.Chunk(all, classes))
}

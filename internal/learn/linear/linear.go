// Package linear fits L2-penalised linear classifiers as LIBLINEAR does (Fan et al. 2008):
// the intercept is one more feature, of value 1, and more than two classes are fitted one
// against the rest.
package linear

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/stats/dense"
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
		done = solveDual(ctx, x, labels, first, parameters, weights)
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
	width := dense.StripWidth(min(classes, dense.WidestStrip))
	strips, sums := make([]float32, x.Columns*width), make([]float32, width)
	for first := 0; first < classes; first += width {
		starts := slices.Clone(m.Intercepts[first:min(first+width, classes)])
		for k := range starts {
			weights := m.Weights[first+k]
			starts[k] += floats.Dot(x.Offset, weights[:len(x.Offset)])
			for column, weight := range weights {
				strips[column*width+k] = float32(weight)
			}
		}
		for i, row := range x.Rows {
			clear(sums)
			dense.Gather(sums, strips, row.Columns, row.Values)
			for k, start := range starts {
				all[i*classes+first+k] = start + float64(sums[k])
			}
		}
	}
	return slices.AppendSeq(make([][]float64, 0, len(x.Rows)), slices.Chunk(all, classes))
}

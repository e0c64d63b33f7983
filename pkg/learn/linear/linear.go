// Package linear fits L2-penalised linear classifiers as LIBLINEAR does (Fan et al. 2008):
// the intercept is one more feature, of value 1, and more than two classes are fitted one
// against the rest.
package linear

import (
	"context"
	"math"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Loss returns the loss at a margin, with its first and second derivatives.
type Loss func(margin float64) (value, slope, curvature float64)

// Logistic is the loss of logistic regression: log(1 + exp(−margin)).
func Logistic(margin float64) (value, slope, curvature float64) {
	small := math.Exp(-math.Abs(margin))
	wrong := small / (1 + small)
	if margin < 0 {
		wrong = 1 - wrong
	}
	return math.Log1p(small) + max(-margin, 0), -wrong, wrong * (1 - wrong)
}

// SquaredHinge is the loss of a linear SVM: max(0, 1 − margin)².
func SquaredHinge(margin float64) (value, slope, curvature float64) {
	if margin >= 1 {
		return 0, 0, 0
	}
	return (1 - margin) * (1 - margin), 2 * (margin - 1), 2
}

// Parameters set the objective ½|w|² + C·Σ Loss(y·w·x).
type Parameters struct {
	Loss Loss
	C    float64
}

// Model has a row of weights and an intercept for each class. With two classes, the
// first one's are the negation of the second's.
type Model struct {
	Weights    [][]float64
	Intercepts []float64
}

// Fit trains a model on rows whose labels run from 0 to classes-1.
func Fit(ctx context.Context, x *matrix.Matrix, labels []int, classes int, parameters Parameters) (*Model, error) {
	m := &Model{Weights: make([][]float64, classes), Intercepts: make([]float64, classes)}
	operator := matrix.NewOperator(x)
	for class := classes - 1; class >= 0; class-- {
		if classes == 2 && class == 0 {
			for _, weight := range m.Weights[1] {
				m.Weights[0] = append(m.Weights[0], -weight)
			}
			m.Intercepts[0] = -m.Intercepts[1]
			break
		}
		signs := make([]float64, len(labels))
		for i, label := range labels {
			if signs[i] = -1; label == class {
				signs[i] = 1
			}
		}
		w := newProblem(operator, signs, parameters).minimise(ctx)
		m.Weights[class], m.Intercepts[class] = w[:x.Columns], w[x.Columns]
	}
	return m, ctx.Err()
}

// Scores returns each row's decision value for each class.
func (m *Model) Scores(x *matrix.Matrix) [][]float64 {
	scores, operator := make([][]float64, len(x.Rows)), matrix.NewOperator(x)
	for class, weights := range m.Weights {
		operator.Apply(nil, weights, func(i int, product float64) float64 {
			scores[i] = append(scores[i], product+m.Intercepts[class])
			return 0
		})
	}
	return scores
}

// Package bayes fits multinomial naive Bayes, as scikit-learn's MultinomialNB does.
package bayes

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/linear"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Fit takes rows without negative values or an offset, whose labels run from 0 to classes-1.
// Alpha is added to each feature's total in each class. Weights, unless nil, says how much
// each row counts.
//
// Naive Bayes is a linear model. Its weights are log-probabilities less their mean over the
// classes, which changes no decision and shows which class a feature speaks for.
func Fit(x *matrix.Matrix, labels []int, classes int, alpha float64, weights []float64) *linear.Model {
	m := &linear.Model{Weights: make([][]float64, classes), Intercepts: make([]float64, classes)}
	for class := range m.Weights {
		m.Weights[class] = make([]float64, x.Columns)
	}
	for i, row := range x.Rows {
		totals, weight := m.Weights[labels[i]], 1.0
		if weights != nil {
			weight = weights[i]
		}
		for k, column := range row.Columns {
			totals[column] += weight * float64(row.Values[k])
		}
		m.Intercepts[labels[i]] += weight
	}
	mean, documents := make([]float64, x.Columns), floats.Sum(m.Intercepts)
	for class, totals := range m.Weights {
		m.Intercepts[class] = math.Log(m.Intercepts[class] / documents)
		toLogProbabilities(totals, alpha)
		floats.AddScaled(mean, 1/float64(classes), totals)
	}
	for _, logs := range m.Weights {
		floats.Sub(logs, mean)
	}
	return m
}

func toLogProbabilities(totals []float64, alpha float64) {
	all := floats.Sum(totals) + alpha*float64(len(totals))
	unseen := math.Log(alpha / all)
	for column, total := range totals {
		if totals[column] = unseen; total > 0 {
			totals[column] = math.Log((total + alpha) / all)
		}
	}
}

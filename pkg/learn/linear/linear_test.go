package linear

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// planted returns rows of which class k has more in column 2k.
func planted(filled float64, classes int) (*matrix.Matrix, []int) {
	random := seed.Stream(1)
	rows, labels := make([][]float64, 150), make([]int, 150)
	for i := range rows {
		rows[i], labels[i] = make([]float64, 30), i%classes
		for j := range rows[i] {
			if random.Float64() < filled {
				rows[i][j] = 2 + random.NormFloat64()
			}
		}
		rows[i][2*labels[i]] += 2
	}
	return matrix.FromDense(rows), labels
}

// Every layout of the weights and both solvers must reach the optimum. Gonum's BFGS says where it is.
func TestFitMinimisesTheObjective(t *testing.T) {
	for _, each := range []struct {
		classes   int
		filled, c float64
	}{{2, 0.03, 0.5}, {3, 0.03, 0.5}, {6, 0.03, 0.5}, {15, 0.03, 0.5}, {3, 1, 0.02}, {3, 1, 2}, {3, 0.03, 20}} {
		for _, loss := range []Loss{Logistic, SquaredHinge} {
			x, labels := planted(each.filled, each.classes)
			x.Offset = slices.Repeat([]float64{-0.5}, x.Columns)
			weights := slices.Repeat([]float64{0.5, 1, 1.5, 1, 1}, len(labels)/5)
			model, err := Fit(t.Context(), x, labels, each.classes, Parameters{loss, each.c, weights})
			if err != nil {
				t.Fatal(err)
			}
			objective := func(w []float64) float64 {
				sum := floats.Dot(w, w) / 2
				for i, label := range labels {
					margin := floats.Dot(append(x.Dense(i), 1), w)
					if label != 1 {
						margin = -margin
					}
					sum += each.c * weights[i] * loss.value(margin)
				}
				return sum
			}
			w := append(slices.Clone(model.Weights[1]), model.Intercepts[1])
			best, err := optimize.Minimize(optimize.Problem{Func: objective, Grad: func(gradient, w []float64) {
				fd.Gradient(gradient, objective, w, &fd.Settings{Formula: fd.Central})
			}}, w, &optimize.Settings{GradientThreshold: 1e-4}, &optimize.BFGS{})
			if err != nil {
				t.Fatal(err)
			}
			if off := floats.Distance(w, best.X, math.Inf(1)); off > 1e-3 {
				t.Errorf("%+v, loss %d: a weight is %v off", each, loss, off)
			}
		}
	}
}

func TestEliminateKeepsThePlantedColumns(t *testing.T) {
	x, labels := planted(1, 3)
	if kept, err := Eliminate(t.Context(), x, labels, nil, 3, 3, 0.2); err != nil || !slices.Equal(kept, []int{0, 2, 4}) {
		t.Errorf("kept %v, %v", kept, err)
	}
}

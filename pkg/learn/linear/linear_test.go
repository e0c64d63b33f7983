package linear

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// planted returns rows of three classes, of which class k has more in column 5k.
func planted(filled float64) (*matrix.Matrix, []int) {
	random := seed.Stream(1)
	rows, labels := make([][]float64, 150), make([]int, 150)
	for i := range rows {
		rows[i], labels[i] = make([]float64, 30), i%3
		for j := range rows[i] {
			if random.Float64() < filled {
				rows[i][j] = 2 + random.NormFloat64()
			}
		}
		rows[i][5*labels[i]] += 2
	}
	return matrix.FromDense(rows), labels
}

func TestFitMinimisesTheObjective(t *testing.T) {
	for _, loss := range []Loss{Logistic, SquaredHinge} {
		for _, filled := range []float64{1, 0.03} {
			x, labels := planted(filled)
			x.Offset = slices.Repeat([]float64{-0.5}, x.Columns)
			model, err := Fit(t.Context(), x, labels, 3, Parameters{loss, 0.5})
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
					value, _, _ := loss(margin)
					sum += 0.5 * value
				}
				return sum
			}
			w := append(slices.Clone(model.Weights[1]), model.Intercepts[1])
			if slope := floats.Norm(fd.Gradient(nil, objective, w, &fd.Settings{Formula: fd.Central}), 2); slope > 1e-3 {
				t.Errorf("filled %v: the gradient has length %v", filled, slope)
			}
		}
	}
}

func TestEliminateKeepsThePlantedColumns(t *testing.T) {
	x, labels := planted(1)
	if kept, err := Eliminate(t.Context(), x, labels, 3, 3, 0.2); err != nil || !slices.Equal(kept, []int{0, 5, 10}) {
		t.Errorf("kept %v, %v", kept, err)
	}
}

package linear

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// planted returns rows of which class k has more in column 2k.
func planted(filled float64, classes, columns int) (*matrix.Matrix, []int) {
	random := seed.Stream(1)
	rows, labels := make([][]float64, 150), make([]int, 150)
	for i := range rows {
		rows[i], labels[i] = make([]float64, columns), i%classes
		for j := range rows[i] {
			if random.Float64() < filled {
				rows[i][j] = 2 + random.NormFloat64()
			}
		}
		rows[i][2*labels[i]] += 2
	}
	return matrix.FromDense(rows), labels
}

// Every layout of the weights and both solvers must reach the optimum. Gonum says where it is.
func TestFitMinimisesTheObjective(t *testing.T) {
	for _, each := range []struct {
		classes, columns int
		filled, c        float64
	}{{2, 30, 0.03, 0.5}, {6, 30, 0.03, 0.5}, {15, 30, 0.03, 0.5}, {3, 30, 1, 2}, {6, 30, 0.03, 20}, {3, 70, 1, 0.02}, {2, 700, 0.1, 0.02},
		{20, 40, 0.03, 0.2}, {75, 150, 0.01, 0.2}, {70, 150, 0.01, 0.2}} {
		for _, loss := range []Loss{Logistic, SquaredHinge} {
			x, labels := planted(each.filled, each.classes, each.columns)
			checked := 1
			if each.classes <= 20 {
				x.Offset = slices.Repeat([]float64{-0.5}, x.Columns)
			} else { // in the first strip or past it
				checked = each.classes - 8
			}
			weights := slices.Repeat([]float64{0.5, 1, 1.5, 1, 1}, len(labels)/5)
			model, err := Fit(t.Context(), x, labels, each.classes, Parameters{loss, each.c, weights})
			if err != nil {
				t.Fatal(err)
			}
			dense := make([][]float64, len(labels))
			for i, label := range labels {
				if dense[i] = append(x.Dense(i), 1); label != checked {
					floats.Scale(-1, dense[i])
				}
			}
			// The gradient is written out here, apart from the solvers' own.
			objective := func(gradient, w []float64) float64 {
				sum := floats.Dot(w, w) / 2
				copy(gradient, w)
				for i, row := range dense {
					margin := floats.Dot(row, w)
					value, slope := max(0, 1-margin)*max(0, 1-margin), -2*max(0, 1-margin)
					if loss == Logistic {
						value, slope = math.Log1p(math.Exp(-margin)), -1/(1+math.Exp(margin))
					}
					sum += each.c * weights[i] * value
					floats.AddScaled(gradient, each.c*weights[i]*slope, row)
				}
				return sum
			}
			w := append(slices.Clone(model.Weights[checked]), model.Intercepts[checked])
			best, err := optimize.Minimize(optimize.Problem{
				Func: func(w []float64) float64 { return objective(make([]float64, len(w)), w) },
				Grad: func(gradient, w []float64) { objective(gradient, w) },
			}, make([]float64, len(w)), &optimize.Settings{GradientThreshold: 1e-5}, &optimize.LBFGS{})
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
	x, labels := planted(1, 3, 30)
	if kept, err := Eliminate(t.Context(), x, labels, nil, 3, 3, 0.2); err != nil || !slices.Equal(kept, []int{0, 2, 4}) {
		t.Errorf("kept %v, %v", kept, err)
	}
}

// Few columns go to L-BFGS, which packs the rows in several stretches.
// Many go to ascent, which visits the rows in blocks.
func TestFitOfManyShortRowsLeavesNoGradient(t *testing.T) {
	for columns, longest := range map[int32]float64{400: 0.05, 4000: 1} {
		random := seed.Stream(1)
		all, labels := &matrix.Matrix{Columns: int(columns), Rows: make([]matrix.Row, manyRows+7)}, make([]int, manyRows+2)
		for i := range all.Rows {
			for column := int32(random.IntN(3) + i%2); column < columns; column += 1 + column*random.Int32N(9) {
				all.Rows[i] = matrix.Row{Columns: append(all.Rows[i].Columns, column), Values: append(all.Rows[i].Values, random.Float32()/2)}
			}
			labels[i%len(labels)] = i % 2
		}
		x, p := all.Take(matrix.Range(len(all.Rows)), matrix.Range(all.Columns)).Stretch(0, len(labels)), Parameters{Loss: Logistic, C: 1}
		model, err := Fit(t.Context(), x, labels, 2, p)
		if err != nil || suitsDual(x, 1, p) != (columns > 400) {
			t.Fatal("another way was taken, or", err)
		}
		gradient := append(slices.Clone(model.Weights[1]), model.Intercepts[1])
		for i, scores := range model.Scores(x) {
			slope := 1/(1+math.Exp(-scores[1])) - float64(labels[i])
			for k, column := range all.Rows[i].Columns {
				gradient[column] += slope * float64(all.Rows[i].Values[k])
			}
			gradient[columns] += slope
		}
		if length := floats.Norm(gradient, 2); length > longest {
			t.Errorf("%d columns leave a gradient of length %v", columns, length)
		}
	}
}

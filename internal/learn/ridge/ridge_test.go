package ridge

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// sample draws sparse rows whose columns are Zipfian, and outputs that follow them with noise.
func sample(seed uint64, rows, columns, filled, outputs int, noise float64) (*matrix.Matrix, [][]float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(random, 1.1, 8, uint64(columns-1))
	truth := make([]float64, columns+outputs)
	for i := range truth {
		truth[i] = random.NormFloat64()
	}
	x, targets := &matrix.Matrix{Columns: columns, Rows: make([]matrix.Row, rows)}, make([][]float64, rows)
	for i := range x.Rows {
		row, seen := &x.Rows[i], map[int32]bool{}
		targets[i] = make([]float64, outputs)
		for range filled {
			column := int32(zipf.Uint64())
			if seen[column] {
				continue
			}
			seen[column] = true
			value := float32((0.5 + random.Float64()) / math.Sqrt(float64(filled)))
			row.Columns, row.Values = append(row.Columns, column), append(row.Values, value)
			for k := range outputs {
				targets[i][k] += float64(value) * truth[int(column)+k]
			}
		}
		for k := range outputs {
			targets[i][k] += 1900 + noise*random.NormFloat64()
		}
	}
	return x, targets
}

// exact solves the normal equations in double precision, with an intercept that has no penalty.
func exact(x *matrix.Matrix, y, weights []float64, penalty float64) func(row []float64) float64 {
	design := mat.NewDense(len(y), x.Columns+1, nil)
	scaled := mat.NewVecDense(len(y), nil)
	for i := range y {
		for j, value := range append(x.Dense(i), 1) {
			design.Set(i, j, value*math.Sqrt(weights[i]))
		}
		scaled.SetVec(i, y[i]*math.Sqrt(weights[i]))
	}
	var normal mat.Dense
	normal.Mul(design.T(), design)
	for j := range x.Columns {
		normal.Set(j, j, normal.At(j, j)+penalty)
	}
	var side, w mat.VecDense
	side.MulVec(design.T(), scaled)
	if err := w.SolveVec(&normal, &side); err != nil {
		panic(err)
	}
	return func(row []float64) float64 { return mat.Dot(&w, mat.NewVecDense(len(row)+1, append(row, 1))) }
}

var shapes = map[string]struct{ rows, columns, filled, outputs int }{
	"primal": {300, 40, 10, 18}, "dual": {90, 150, 12, 18}, "gram": {37, 120, 200, 2}, "one column": {20, 1, 1, 1},
}

func TestPredictionsAreThoseOfTheNormalEquations(t *testing.T) {
	for name, shape := range shapes {
		all, targets := sample(1, shape.rows+10, shape.columns, shape.filled, shape.outputs, 0.5)
		all.Offset = make([]float64, all.Columns)
		all.Offset[0] = -3
		x, test := all.Stretch(0, shape.rows), all.Stretch(shape.rows, shape.rows+10)
		weights := make([]float64, shape.rows)
		for i := range weights {
			weights[i] = float64(i%4) / 1.5
		}
		for _, penalty := range []float64{0.01, 1, 100} {
			m, err := fit(t.Context(), x, targets[:shape.rows], Parameters{Penalty: penalty, Weights: weights})
			if err != nil {
				t.Fatal(err)
			}
			for _, k := range []int{0, shape.outputs - 1} {
				want := exact(x, transposed(targets[:shape.rows])[k], weights, penalty)
				for i, got := range m.Scores(test) {
					if !(math.Abs(got[k]-want(test.Dense(i))) < 1e-3) {
						t.Errorf("%s, penalty %v, output %d: got %v, want %v", name, penalty, k, got[k], want(test.Dense(i)))
					}
				}
			}
		}
	}
}

func TestThePenaltyIsThatOfRefittingWithoutEachFold(t *testing.T) {
	for name, shape := range shapes {
		x, targets := sample(2, shape.rows, shape.columns, shape.filled, 1, 0.4)
		y, units := transposed(targets)[0], make([]int, shape.rows)
		for i := range units {
			units[i] = i % 5
		}
		loss := func(penalty float64) (sum float64) {
			for fold := range 5 {
				weights := make([]float64, len(y))
				for i := range weights {
					weights[i] = float64(min(1, (i+5-fold)%5))
				}
				predict := exact(x, y, weights, penalty)
				for i := fold; i < len(y); i += 5 {
					sum += math.Pow(y[i]-predict(x.Dense(i)), 2)
				}
			}
			return sum
		}
		m, _ := fit(t.Context(), x, targets, Parameters{Units: units})
		chosen, refitted := loss(m.Penalty), exact(x, y, slices.Repeat([]float64{1}, len(y)), m.Penalty)
		for i, got := range m.Scores(x) {
			if !(math.Abs(got[0]-refitted(x.Dense(i))) < 1e-3) {
				t.Errorf("%s: predicted %v, and %v when fitted on all rows", name, got[0], refitted(x.Dense(i)))
			}
		}
		for _, other := range []float64{0.01, 0.1, 0.316, 1, 3.16, 10} {
			if loss(other) < 0.995*chosen {
				t.Errorf("%s: chose %v with error %v, but %v has %v", name, m.Penalty, chosen, other, loss(other))
			}
		}
	}
}

func TestCopiesInAUnitDoNotPassForSignal(t *testing.T) {
	x, _ := sample(3, 60, 300, 40, 1, 0)
	_, noise := sample(4, 60, 300, 0, 1, 1)
	copies, targets, units := &matrix.Matrix{Columns: x.Columns}, [][]float64{}, []int{}
	for i := range 3 * len(x.Rows) {
		copies.Rows, targets, units = append(copies.Rows, x.Rows[i/3]), append(targets, noise[i/3]), append(units, i/3)
	}
	apart, _ := fit(t.Context(), copies, targets, Parameters{})
	together, _ := fit(t.Context(), copies, targets, Parameters{Units: units})
	if apart.Penalty > 0.1 || together.Penalty < 3 {
		t.Errorf("the penalty is %v by rows and %v by units", apart.Penalty, together.Penalty)
	}
}

func TestWithNothingToLearnThePredictionIsTheMean(t *testing.T) {
	varied, targets := sample(5, 6, 9, 4, 1, 1)
	same := matrix.FromDense([][]float64{{1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}})
	for name, c := range map[string]struct {
		x       *matrix.Matrix
		targets [][]float64
	}{
		"equal rows": {same, targets}, "one row": {varied.Stretch(0, 1), targets[:1]},
		"empty rows":    {&matrix.Matrix{Columns: 9, Rows: make([]matrix.Row, 6)}, targets},
		"equal targets": {varied, [][]float64{{7}, {7}, {7}, {7}, {7}, {7}}},
	} {
		m, _ := fit(t.Context(), c.x, c.targets, Parameters{})
		got, want := m.Scores(c.x)[0][0], stat.Mean(transposed(c.targets)[0], nil)
		if !(math.Abs(got-want) < 1e-4) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// fit takes a list of outputs for each row.
func fit(ctx context.Context, x *matrix.Matrix, targets [][]float64, p Parameters) (*Model, error) {
	return Fit(ctx, x, transposed(targets), p)
}

func transposed(rows [][]float64) [][]float64 {
	columns := make([][]float64, len(rows[0]))
	for _, row := range rows {
		for k, value := range row {
			columns[k] = append(columns[k], value)
		}
	}
	return columns
}

func BenchmarkFit(b *testing.B) {
	for name, shape := range map[string]struct{ rows, columns, filled, outputs int }{
		"few long": {90, 1000, 4000, 1}, "many short": {50_000, 1000, 20, 1}, "many outputs": {8000, 200_000, 900, 50},
	} {
		b.Run(name, func(b *testing.B) {
			x, targets := sample(1, shape.rows, shape.columns, shape.filled, shape.outputs, 0.5)
			for b.Loop() {
				if _, err := fit(b.Context(), x, targets, Parameters{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package spatial

import (
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/learn/ridge"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Settings are those of a Locator.
type Settings struct {
	// Alpha is the penalty on the squared weights, as a multiple of the rows' variance.
	Alpha float64 `yaml:"alpha" range:"0.001,1000000"`
	// Scale is the distance over which closeness fades, as a share of the mean distance between two training texts.
	Scale float64 `yaml:"scale" range:"0.01,10"`
	// Prior is how much it counts that many training texts lie near a place. Ridge regression shrinks
	// the evidence of a text, so at 1 the crowded places win too often.
	Prior float64 `yaml:"prior" range:"0,1"`
}

// Locator predicts a text's closeness, exp(−distance/scale), to each of many candidate places, and names the closest.
// Regression on the coordinates themselves would put a text that fits two far places between them.
type Locator struct {
	candidates []orb.Point
	// The closeness to the candidates is prior plus the model's scores times basis, which has a row for each candidate.
	prior []float64
	basis [][]float64
	model *ridge.Model
	// columns gives each feature's column in the model or -1, and emphasis its factor.
	columns  []int32
	emphasis []float32
	kept     int
}

// components of closeness are learned. More gain nothing, and ridge solves 16 for the price of one.
const mostCandidates, components = 200, 16

// Locate fits a locator on rows of feature values with their places.
func Locate(ctx context.Context, x *matrix.Matrix, places []orb.Point, s Settings) (l *Locator, err error) {
	pools := geo.Pool(places, matrix.Range(len(places)), 1, mostCandidates)
	l = &Locator{candidates: pools.Places}
	shares := make([]float64, len(pools.Places))
	var rows []matrix.Row
	for i, pool := range pools.Of {
		if pool >= 0 {
			shares[pool]++
			rows = append(rows, x.Rows[i])
		}
	}
	floats.Scale(1/floats.Sum(shares), shares)
	scores, targets := l.reduce(shares, s), make([][]float64, 0, len(rows))
	for _, pool := range pools.Of {
		if pool >= 0 {
			targets = append(targets, scores[pool])
		}
	}
	l.screen(rows, x.Columns, targets)
	// Rows of a few common words are much alike, and a fixed penalty would drown what tells them apart.
	read := l.emphasised(rows)
	_, variances := read.Moments()
	outputs := make([][]float64, len(scores[0]))
	for _, row := range targets {
		for k, value := range row {
			outputs[k] = append(outputs[k], value)
		}
	}
	l.model, err = ridge.Fit(ctx, read, outputs, ridge.Parameters{Penalty: s.Alpha * max(1e-6, floats.Sum(variances))})
	return l, err
}

// reduce finds the principal components of the candidates' closeness to each other, given the share of the
// texts at each, and returns each candidate's scores on them.
func (l *Locator) reduce(shares []float64, s Settings) (scores [][]float64) {
	n, closeness, typical := len(shares), geo.Distances(l.candidates), 1e-9
	for i, row := range closeness {
		typical += shares[i] * floats.Dot(shares, row)
	}
	l.prior = make([]float64, n)
	for i, row := range closeness {
		for j, distance := range row {
			row[j] = math.Exp(-distance / (s.Scale * typical))
		}
		floats.AddScaled(l.prior, shares[i], row)
	}
	covariance := mat.NewSymDense(n, nil)
	for i, row := range closeness {
		floats.Sub(row, l.prior)
		covariance.SymRankOne(covariance, shares[i], mat.NewVecDense(n, row))
	}
	floats.Scale(s.Prior, l.prior)
	var eigen mat.EigenSym
	var vectors, reduced mat.Dense
	eigen.Factorize(covariance, true)
	eigen.VectorsTo(&vectors)
	basis := vectors.Slice(0, n, max(0, n-components), n) // the values rise
	reduced.Mul(mat.NewDense(n, n, slices.Concat(closeness...)), basis)
	for i := range n {
		l.basis, scores = append(l.basis, mat.Row(nil, i, basis)), append(scores, mat.Row(nil, i, &reduced))
	}
	return scores
}

// screen keeps the features that go with the centred targets, by sure independence screening (Fan and Lv 2008),
// and stresses the strongest. A feature's strength is n·R², which is about 1 where it says nothing of place.
func (l *Locator) screen(rows []matrix.Row, features int, targets [][]float64) {
	const strong, fewest = 4, 500
	products, moments := make([][components]float32, features), make([][2]float32, features)
	n, variance := float64(len(rows)), 1e-300
	for i, row := range rows {
		var y [components]float32
		for k, value := range targets[i] {
			y[k], variance = float32(value), variance+value*value/n
		}
		for k, column := range row.Columns {
			value := row.Values[k]
			f32.AddScaled(products[column][:], value, y[:])
			moments[column][0] += value
			moments[column][1] += value * value
		}
	}
	strengths := make([]float64, features)
	for f, m := range moments {
		squares := float64(m[1]) - float64(m[0])*float64(m[0])/n
		if squares > 1e-5*float64(m[1]) { // or it is constant, but for rounding
			strengths[f] = float64(f32.SumOfSquares(products[f][:])) / squares / variance
		}
	}
	least := 0.0
	if features > fewest {
		least = min(strong, slices.Sorted(slices.Values(strengths))[features-fewest])
	}
	l.columns, l.emphasis = slices.Repeat([]int32{-1}, features), make([]float32, features)
	for f, strength := range strengths {
		if strength >= least {
			l.columns[f], l.emphasis[f] = int32(l.kept), float32(math.Sqrt(math.Sqrt(strength)))
			l.kept++
		}
	}
}

// emphasised returns rows as the model reads them, each of length 1.
func (l *Locator) emphasised(rows []matrix.Row) *matrix.Matrix {
	x := &matrix.Matrix{Columns: l.kept, Rows: make([]matrix.Row, len(rows))}
	var columns []int32
	var values []float32
	for i, row := range rows {
		columns, values = columns[:0], values[:0]
		for k, column := range row.Columns {
			if l.columns[column] >= 0 {
				columns, values = append(columns, l.columns[column]), append(values, l.emphasis[column]*row.Values[k])
			}
		}
		length := math.Sqrt(float64(f32.SumOfSquares(values)))
		f32.Scale(values, values, float32(1/max(1e-15, length)))
		x.Rows[i] = matrix.Row{Columns: slices.Clone(columns), Values: slices.Clone(values)}
	}
	return x
}

// Places returns the predicted place of each row.
func (l *Locator) Places(x *matrix.Matrix) (places []orb.Point) {
	closeness := make([]float64, len(l.candidates))
	for _, scores := range l.model.Scores(l.emphasised(x.Rows)) {
		for i, loadings := range l.basis {
			closeness[i] = l.prior[i] + floats.Dot(loadings, scores)
		}
		places = append(places, l.candidates[floats.MaxIdx(closeness)])
	}
	return places
}

package linear

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

const (
	// Of many rows, so many stand for all in finding how the columns vary together.
	sampledRows = 8000
	// That is done for at most so many columns, each of which so many of those rows have.
	mostCommon, leastSampled = 300, 20
)

// guess is a first guess at the Hessian: I + mass·(covariance + mean·meanᵀ), with the
// covariance on the diagonal alone but for the common columns. Without it, the commonest
// features and what all rows share would take most of the steps.
type guess struct {
	inverse, scaledMean []float64
	meanFactor          float64
	common              []int
	// root is the Cholesky factor of their block.
	root blas64.Triangular
}

func newGuess(x *matrix.Matrix, operator *matrix.Operator, mass float64) *guess {
	g := &guess{inverse: slices.Repeat([]float64{1}, x.Columns+1)}
	mean, variances := operator.Moments()
	for column, variance := range variances {
		g.inverse[column] = 1 / (1 + mass*variance)
	}
	if hasManyShortRows(x) { // or else it would cost more than it saves
		g.addCommon(x, mass)
	}
	mean = append(mean, 1)
	g.scaledMean = g.scale(slices.Clone(mean))
	g.meanFactor = mass / (1 + mass*floats.Dot(mean, g.scaledMean))
	return g
}

func hasManyShortRows(x *matrix.Matrix) bool {
	return len(x.Rows) >= 4*sampledRows && x.Filled() < shortRow*len(x.Rows)
}

func (g *guess) addCommon(x *matrix.Matrix, mass float64) {
	rows, having := make([]int, sampledRows), make([]int, x.Columns)
	for i := range rows {
		rows[i] = i * len(x.Rows) / len(rows)
		for _, column := range x.Rows[rows[i]].Columns {
			having[column]++
		}
	}
	common := slices.DeleteFunc(matrix.Range(x.Columns), func(column int) bool { return having[column] < leastSampled })
	slices.SortStableFunc(common, func(a, b int) int { return cmp.Compare(having[b], having[a]) })
	if common = common[:min(len(common), mostCommon)]; len(common) == 0 {
		return
	}
	block := x.Take(rows, common).Covariance()
	block.ScaleSym(mass, block)
	for i := range common {
		block.SetSym(i, i, block.At(i, i)+1)
	}
	if root, ok := lapack64.Potrf(block.RawSymmetric()); ok {
		g.common, g.root = common, root
	}
}

// scale multiplies by the inverse of the guess without the mean, in place.
func (g *guess) scale(v []float64) []float64 {
	common := make([]float64, len(g.common))
	for i, column := range g.common {
		common[i] = v[column]
	}
	if floats.Mul(v, g.inverse); g.common != nil {
		solved := blas64.Vector{N: len(common), Data: common, Inc: 1}
		blas64.Trsv(blas.Trans, g.root, solved)
		blas64.Trsv(blas.NoTrans, g.root, solved)
	}
	for i, column := range g.common {
		v[column] = common[i]
	}
	return v
}

// solve multiplies by the inverse of the guess, in place.
func (g *guess) solve(v []float64) []float64 {
	along := floats.Dot(g.scaledMean, v)
	floats.AddScaled(g.scale(v), -g.meanFactor*along, g.scaledMean)
	return v
}

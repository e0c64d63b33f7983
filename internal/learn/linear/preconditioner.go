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

// preconditioner approximates the Hessian by I + curvature·(covariance + mean·meanᵀ), with the
// covariance on the diagonal alone but for the common columns. Without it, the commonest
// features and what all rows share would take most of the steps.
type preconditioner struct {
	inverse, scaledMean []float64
	meanFactor          float64
	common              []int
	// cholesky is the Cholesky factor of their block.
	cholesky blas64.Triangular
}

func newPreconditioner(x *matrix.Matrix, operator *matrix.Operator, curvature float64) *preconditioner {
	p := &preconditioner{inverse: slices.Repeat([]float64{1}, x.Columns+1)}
	mean, variances := operator.Moments()
	for column, variance := range variances {
		p.inverse[column] = 1 / (1 + curvature*variance)
	}
	if hasManyShortRows(x) { // or else it would cost more than it saves
		p.addCommon(x, curvature)
	}
	mean = append(mean, 1)
	p.scaledMean = p.scale(slices.Clone(mean))
	p.meanFactor = curvature / (1 + curvature*floats.Dot(mean, p.scaledMean))
	return p
}

func hasManyShortRows(x *matrix.Matrix) bool {
	return len(x.Rows) >= 4*sampledRows && x.Filled() < shortRow*len(x.Rows)
}

func (p *preconditioner) addCommon(x *matrix.Matrix, curvature float64) {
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
	block.ScaleSym(curvature, block)
	for i := range common {
		block.SetSym(i, i, block.At(i, i)+1)
	}
	if cholesky, ok := lapack64.Potrf(block.RawSymmetric()); ok {
		p.common, p.cholesky = common, cholesky
	}
}

// scale multiplies by the inverse of the preconditioner without the mean, in place.
func (p *preconditioner) scale(v []float64) []float64 {
	common := make([]float64, len(p.common))
	for i, column := range p.common {
		common[i] = v[column]
	}
	floats.Mul(v, p.inverse)
	if p.common != nil {
		solved := blas64.Vector{N: len(common), Data: common, Inc: 1}
		blas64.Trsv(blas.Trans, p.cholesky, solved)
		blas64.Trsv(blas.NoTrans, p.cholesky, solved)
	}
	for i, column := range p.common {
		v[column] = common[i]
	}
	return v
}

// solve multiplies by the inverse of the preconditioner, in place.
func (p *preconditioner) solve(v []float64) []float64 {
	along := floats.Dot(p.scaledMean, v)
	floats.AddScaled(p.scale(v), -p.meanFactor*along, p.scaledMean)
	return v
}

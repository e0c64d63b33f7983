package linear

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// preconditioner approximates the Hessian by I + curvature·(diag(variances) + mean·meanᵀ). Without it,
// the commonest features and what all rows share would take most of the iterations.
type preconditioner struct {
	// inverse is that of the diagonal part, and scaledMean the mean times it.
	inverse, scaledMean []float64
	meanFactor          float64
}

func newPreconditioner(x *matrix.Operator, curvature float64) *preconditioner {
	mean, variances := x.Moments()
	mean = append(mean, 1)
	p := &preconditioner{inverse: slices.Repeat([]float64{1}, len(mean))}
	for column, variance := range variances {
		p.inverse[column] = 1 / (1 + curvature*variance)
	}
	p.scaledMean = floats.MulTo(make([]float64, len(mean)), mean, p.inverse)
	p.meanFactor = curvature / (1 + curvature*floats.Dot(mean, p.scaledMean))
	return p
}

// solve multiplies by the inverse, in place, by the formula of Sherman and Morrison (1950).
func (p *preconditioner) solve(v []float64) []float64 {
	along := floats.Dot(p.scaledMean, v)
	floats.Mul(v, p.inverse)
	floats.AddScaled(v, -p.meanFactor*along, p.scaledMean)
	return v
}

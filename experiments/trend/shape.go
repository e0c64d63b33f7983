package trend

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/stats"
)

// stepFinder tells a step from a gradual change. A step must fit clearly better than any cubic does,
// since gradual changes are seldom straight: most follow an S.
type stepFinder struct {
	*sample
	// roots holds the weights' square roots, and cubics an orthonormal basis of those, each times the roots.
	roots  []float64
	cubics [][]float64
}

func newStepFinder(x *sample) stepFinder {
	f := stepFinder{sample: x}
	for _, w := range x.Weights {
		f.roots = append(f.roots, math.Sqrt(w))
	}
	span := x.observations[len(x.observations)-1].X - x.observations[0].X
	for degree := range 4 {
		v := make([]float64, len(f.roots))
		for i, o := range x.observations {
			v[i] = f.roots[i] * math.Pow((o.X-x.Mean)/span, float64(degree))
		}
		if length := f.residual(v); length > 1e-8 {
			floats.Scale(1/length, v)
			f.cubics = append(f.cubics, v)
		}
	}
	return f
}

// residual takes the cubics out of a vector, and returns the length of what is left.
func (f stepFinder) residual(v []float64) float64 {
	for _, basis := range f.cubics {
		floats.AddScaled(v, -floats.Dot(v, basis), basis)
	}
	return floats.Norm(v, 2)
}

// find returns the first number after a feature's step, or NaN.
func (f stepFinder) find(t *trend) float64 {
	// Either side has this share of the weight at least, and the likelihood ratio statistic is at least clear.
	const leastShare, clear = 0.1, 4
	_, y := f.Series(t.column, t.Damping)
	floats.AddConst(-stat.Mean(y, f.Weights), y)
	whole, at := floats.Sum(f.Weights), math.NaN()
	var weight, sum, explained float64
	for i, o := range f.observations {
		if i > 0 && o.X > f.observations[i-1].X && min(weight, whole-weight) >= leastShare*whole {
			if own := sum * sum * whole / (weight * (whole - weight)); own > explained {
				explained, at = own, o.X
			}
		}
		weight, sum = weight+f.Weights[i], sum+f.Weights[i]*y[i]
	}
	floats.Mul(y, f.roots)
	left := max(0, floats.Dot(y, y)-explained)
	if gradual := f.residual(y); len(f.cubics) == 4 && float64(f.Clusters)*math.Log(gradual*gradual/left) > clear {
		return at
	}
	return math.NaN()
}

// curvePoints is the number of places at which a curve is drawn.
const curvePoints = 41

// smooth returns a feature's rate along the number, with a pointwise 95% band: local linear regression with a Gaussian kernel.
func (x *sample) smooth(y []float64, c keyness.Damping, base float64) (curve chart.Line) {
	from, to := x.observations[0].X, x.observations[len(x.observations)-1].X
	// The bandwidth that is best for a smooth curve shrinks with the fifth root of the number of units.
	bandwidth := 0.3 * (to - from) * math.Pow(float64(max(1, x.Clusters)), -0.2)
	rate := func(value float64) float64 {
		if x.scale == keyness.Measures {
			return value
		}
		return max(0, c.Rate(value)) * base
	}
	curve.X = floats.Span(make([]float64, curvePoints), from, to)
	for _, at := range curve.X {
		e := x.near(at, bandwidth, y, c)
		curve.Y, curve.Low, curve.High = append(curve.Y, rate(e.Value)), append(curve.Low, rate(e.Low)), append(curve.High, rate(e.High))
	}
	return curve
}

// near estimates the mean of y at one number, with a cluster-robust error.
func (x *sample) near(at, bandwidth float64, y []float64, c keyness.Damping) stats.Estimate {
	offsets, weights := make([]float64, len(y)), make([]float64, len(y))
	for i, o := range x.observations {
		offsets[i] = (o.X - at) / bandwidth
		weights[i] = x.Weights[i] * math.Exp(-offsets[i]*offsets[i]/2)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	centre, spread := stat.PopMeanVariance(offsets, weights)
	spread += 0.01 // so that a lone number gets a level line
	mean, slope := stat.Mean(y, weights), 0.0
	for i, offset := range offsets {
		slope += weights[i] * (offset - centre) * (y[i] - mean) / spread
	}
	value := mean - slope*centre
	clusters := make([]struct{ share, influence, leverage float64 }, x.Independent)
	var tokens, variance, squares, fourths float64
	for i, offset := range offsets {
		own, share := &clusters[x.Cluster(i)], weights[i]*(1-centre*(offset-centre)/spread)
		own.share += share
		own.influence += share * (y[i] - value - slope*offset)
		own.leverage += weights[i] * (1 + (offset-centre)*(offset-centre)/spread)
		tokens += share * share / x.observations[i].Size
	}
	for _, own := range clusters {
		variance += own.influence * own.influence / max(1e-6, 1-own.leverage)
		squares, fourths = squares+own.share*own.share, fourths+math.Pow(own.share, 4)
	}
	if x.scale != keyness.Measures { // a feature that happens to be absent here still has a rate
		variance = max(variance, tokens*c.Variance(max(value, 0)+float64(c)*tokens))
	}
	return stats.Known(value, stats.Noise{Variance: variance, Freedom: max(1, squares*squares/fourths-1)})
}

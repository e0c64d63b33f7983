package trend

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/stats"
)

// curvePoints is the number of places at which a curve is drawn.
const curvePoints = 41

// smooth returns some features' rates along the number, with pointwise 95% bands: local linear regression with a Gaussian kernel.
func (x *sample) smooth(trends []*trend, series [][]float64, base float64) []chart.Line {
	from, to := x.observations[0].X, x.observations[len(x.observations)-1].X
	// The bandwidth that is best for a smooth curve shrinks with the fifth root of the number of units.
	bandwidth := 0.3 * (to - from) * math.Pow(float64(max(1, x.Clusters)), -0.2)
	curves, k := make([]chart.Line, len(trends)), newKernel(x)
	for _, at := range floats.Span(make([]float64, curvePoints), from, to) {
		k.centreOn(at, bandwidth)
		for i, t := range trends {
			rate := func(value float64) float64 {
				if x.scale == keyness.Measures {
					return value
				}
				return max(0, t.Damping.Rate(value)) * base
			}
			c, e := &curves[i], k.estimate(series[i], t.Damping)
			c.X, c.Y, c.Low, c.High = append(c.X, at), append(c.Y, rate(e.Value)), append(c.Low, rate(e.Low)), append(c.High, rate(e.High))
		}
	}
	return curves
}

// kernel is what a local regression at one number has in common for all features.
type kernel struct {
	*sample
	clusters []int
	// For each observation: its distance in bandwidths, and its share in the fitted value and in the fitted slope.
	offsets, shares, slopes []float64
	// For each cluster: its share in the fitted value, its leverage, and room for its influence.
	totals, leverages, influences []float64
	// tokens is the value's variance if each token has one of 1.
	tokens, freedom float64
}

func newKernel(x *sample) *kernel {
	n, m := len(x.observations), x.Independent
	k := &kernel{sample: x, clusters: make([]int, n), offsets: make([]float64, n), shares: make([]float64, n), slopes: make([]float64, n),
		totals: make([]float64, m), leverages: make([]float64, m), influences: make([]float64, m)}
	for i := range k.clusters {
		k.clusters[i] = x.Cluster(i)
	}
	return k
}

func (k *kernel) centreOn(at, bandwidth float64) {
	weights, nearness := k.shares, 0.0
	for i := range weights {
		if k.offsets[i] = (k.observations[i].X - at) / bandwidth; i == 0 || k.offsets[i] != k.offsets[i-1] {
			nearness = math.Exp(-k.offsets[i] * k.offsets[i] / 2)
		}
		weights[i] = k.Weights[i] * nearness
	}
	floats.Scale(1/floats.Sum(weights), weights)
	centre, spread := stat.PopMeanVariance(k.offsets, weights)
	spread += 0.01 // so that a lone number gets a level line
	clear(k.totals)
	clear(k.leverages)
	k.tokens = 0
	for i, weight := range weights {
		k.slopes[i] = weight * (k.offsets[i] - centre) / spread
		k.shares[i] = weight - centre*k.slopes[i]
		k.totals[k.clusters[i]] += k.shares[i]
		k.leverages[k.clusters[i]] += weight + k.slopes[i]*(k.offsets[i]-centre)
		k.tokens += k.shares[i] * k.shares[i] / k.observations[i].Size
	}
	floats.Mul(k.totals, k.totals)
	k.freedom = max(1, math.Pow(floats.Sum(k.totals), 2)/floats.Dot(k.totals, k.totals)-1)
}

// estimate returns the mean of y there, with a cluster-robust error.
func (k *kernel) estimate(y []float64, c keyness.Damping) stats.Estimate {
	value, slope, variance := floats.Dot(k.shares, y), floats.Dot(k.slopes, y), 0.0
	clear(k.influences)
	for i, share := range k.shares {
		k.influences[k.clusters[i]] += share * (y[i] - value - slope*k.offsets[i])
	}
	for i, influence := range k.influences {
		variance += influence * influence / max(1e-6, 1-k.leverages[i])
	}
	if k.scale != keyness.Measures { // a feature that happens to be absent here still has a rate
		variance = max(variance, k.tokens*c.Variance(max(value, 0)+float64(c)*k.tokens))
	}
	return stats.Known(value, stats.Noise{Variance: variance, Freedom: k.freedom})
}

package trend

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/stats"
)

// curvePoints is the number of places at which a curve is drawn.
const curvePoints = 41

// smooth returns some features' rates along the number, with pointwise 95% bands: local linear regression with a Gaussian kernel.
func (x *sample) smooth(trends []*trend, base float64) []chart.Line {
	from, to := x.observations[0].X, x.observations[len(x.observations)-1].X
	// The bandwidth that is best for a smooth curve shrinks with the fifth root of the number of units.
	bandwidth := 0.3 * (to - from) * math.Pow(float64(max(1, x.Clusters)), -0.2)
	curves, k := make([]chart.Line, len(trends)), newKernel(x)
	series := lists.Map(trends, k.series)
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

// term is an observation's weight, or that times a feature's value.
type term struct {
	cell, cluster int32
	weighted      float64
}

// kernel is what a local regression at one number has in common for all features.
type kernel struct {
	*sample
	weights []term
	// For each cell: its distance in bandwidths, what a weight of 1 there counts in the fitted value and in the fitted slope,
	// that weight's leverage, and the variance of Σw·rate if each token has one of 1.
	offsets, shares, slopes, leverages, sampling []float64
	clusters                                     []localCluster
	// totals, products and moments sum the clusters' inflations times total², total·moment and moment².
	totals, products, moments float64
	// tokens is the value's variance if each token has one of 1.
	tokens, freedom float64
}

// localCluster sums its observations' shares, and those times the offsets, and has room for them times a feature's values.
type localCluster struct{ total, moment, leverage, inflation, own float64 }

func newKernel(x *sample) *kernel {
	cells := func() []float64 { return make([]float64, len(x.cells)) }
	k := &kernel{sample: x, weights: make([]term, len(x.observations)), clusters: make([]localCluster, x.Independent),
		offsets: cells(), shares: cells(), slopes: cells(), leverages: cells(), sampling: cells()}
	for i, cell := range x.cellOf {
		k.weights[i] = term{cell, int32(x.Cluster(i)), x.Weight(i)}
		k.sampling[cell] += x.Weight(i) * x.Weight(i) / x.observations[i].Size
	}
	return k
}

// series returns a feature's values, less what the strata add to them. It leaves out the zeros.
func (k *kernel) series(t *trend) (terms []term) {
	values := make([]float64, len(k.weights))
	shift := k.Visit(t.column, t.Damping, func(at int, _, value float64) { values[at] = value })
	for i, own := range k.weights {
		if own.weighted *= values[i] - shift(i); own.weighted != 0 {
			terms = append(terms, own)
		}
	}
	return terms
}

func (k *kernel) centreOn(at, bandwidth float64) {
	weights := k.shares
	for i, c := range k.cells {
		k.offsets[i] = (c.number - at) / bandwidth
		weights[i] = c.weight * math.Exp(-k.offsets[i]*k.offsets[i]/2)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	centre, spread := stat.PopMeanVariance(k.offsets, weights)
	spread += 0.01 // so that a lone number gets a level line
	k.tokens = 0
	for i, c := range k.cells {
		nearness, offset := weights[i]/c.weight, k.offsets[i]-centre
		k.slopes[i] = nearness * offset / spread
		k.shares[i], k.leverages[i] = nearness-centre*k.slopes[i], nearness+k.slopes[i]*offset
		k.tokens += k.shares[i] * k.shares[i] * k.sampling[i]
	}
	k.sumClusters()
}

func (k *kernel) sumClusters() {
	clear(k.clusters)
	for _, t := range k.weights {
		c, share := &k.clusters[t.cluster], t.weighted*k.shares[t.cell]
		c.total, c.moment, c.leverage = c.total+share, c.moment+share*k.offsets[t.cell], c.leverage+t.weighted*k.leverages[t.cell]
	}
	var totals, products, moments, squares, fourths float64
	for i := range k.clusters {
		c := &k.clusters[i]
		c.inflation = 1 / max(1e-6, 1-c.leverage)
		square := c.total * c.total
		totals, products, moments = totals+c.inflation*square, products+c.inflation*c.total*c.moment, moments+c.inflation*c.moment*c.moment
		squares, fourths = squares+square, fourths+square*square
	}
	k.totals, k.products, k.moments, k.freedom = totals, products, moments, max(1, squares*squares/fourths-1)
}

// estimate returns the mean of a series there, with a cluster-robust error. A cluster's influence is its own sum less the
// fitted one, and the square of that is expanded, so that the clusters which lack the feature cost nothing.
func (k *kernel) estimate(series []term, damping keyness.Damping) stats.Estimate {
	var value, slope float64
	for _, t := range series {
		value, slope = value+t.weighted*k.shares[t.cell], slope+t.weighted*k.slopes[t.cell]
		k.clusters[t.cluster].own += t.weighted * k.shares[t.cell]
	}
	variance := value*value*k.totals + 2*value*slope*k.products + slope*slope*k.moments
	for _, t := range series {
		c := &k.clusters[t.cluster]
		variance += c.inflation * c.own * (c.own - 2*(value*c.total+slope*c.moment))
		c.own = 0
	}
	floor := 0.0
	if k.scale != keyness.Measures { // a feature that happens to be absent here still has a rate
		floor = k.tokens * damping.Variance(max(value, 0)+float64(damping)*k.tokens)
	}
	return stats.Known(value, stats.Noise{Variance: max(variance, floor), Freedom: k.freedom})
}

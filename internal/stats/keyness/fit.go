package keyness

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Slopes returns a Slope for each feature. Its time grows with the counts, not with the number of observations.
func (r *Regression) Slopes() []Slope {
	f := r.newFit()
	return lists.Map(r.columns, func(column []entry) Slope { return f.slope(f.summarise(column), column) })
}

// Contrast is Slopes once X is 1 for a run of the observations, and 0 for the others. Where those are many more than the
// strata and the clusters, a further contrast costs only the counts of its own run.
func (r *Regression) Contrast(from, to int) []Slope {
	for i := range r.rows {
		r.rows[i].x = 0
	}
	for i := from; i < to; i++ {
		r.rows[i].x = 1
	}
	r.centre()
	if 4*len(r.shares) > len(r.rows) {
		return r.Slopes()
	}
	f, slopes := r.newFit(), make([]Slope, len(r.columns))
	for feature, column := range r.columns {
		if feature == len(r.summaries) {
			s := f.summarise(column)
			r.summaries = append(r.summaries, summary{s.damping, slices.Clone(s.shares), slices.Clone(s.strata)})
		}
		place := func(at int) int {
			k, _ := slices.BinarySearchFunc(column, int32(at), func(e entry, at int32) int { return cmp.Compare(e.at, at) })
			return k
		}
		slopes[feature] = f.slope(r.summaries[feature], column[place(from):place(to)])
	}
	return slopes
}

// summary is what a feature's regression needs of it, whatever X is. It lists the shares and strata that have the feature.
type summary struct {
	damping Damping
	shares  []shareSum
	strata  []stratumRate
}

// shareSum is a share's Σw·rate.
type shareSum struct {
	at  int32
	sum float64
}

// stratumRate is a stratum's mean rate, with the variance of one of its tokens if they were independent.
type stratumRate struct {
	at             int32
	rate, variance float64
}

// fit is room for one feature's regression.
type fit struct {
	*Regression
	room summary
	// sharePlaces and stratumPlaces say where each stands in the summary, from 1.
	sharePlaces, stratumPlaces []int32
	// sums holds each cluster's Σw·e and Σwx·e, where e is a rate less its stratum's.
	sums []moments
}

func (r *Regression) newFit() *fit {
	return &fit{Regression: r, sharePlaces: make([]int32, len(r.shares)), stratumPlaces: make([]int32, len(r.strata)),
		sums: make([]moments, len(r.clusters))}
}

// summarise overwrites what it returned before.
func (f *fit) summarise(column []entry) summary {
	s := summary{f.damping(column), f.room.shares[:0], f.room.strata[:0]}
	for _, e := range column {
		row := &f.rows[e.at]
		if f.sharePlaces[row.share] == 0 {
			s.shares = append(s.shares, shareSum{at: row.share})
			f.sharePlaces[row.share] = int32(len(s.shares))
		}
		s.shares[f.sharePlaces[row.share]-1].sum += row.weight * s.damping.Of(float64(e.times), row.size)
	}
	for _, own := range s.shares {
		level := f.shares[own.at].stratum
		if f.stratumPlaces[level] == 0 {
			s.strata = append(s.strata, stratumRate{at: level})
			f.stratumPlaces[level] = int32(len(s.strata))
		}
		s.strata[f.stratumPlaces[level]-1].rate += own.sum / f.strata[level].weight
		f.sharePlaces[own.at] = 0
	}
	if f.scale != Measures {
		f.setTokenVariances(s, column)
	}
	for _, own := range s.strata {
		f.stratumPlaces[own.at] = 0
	}
	f.room = s
	return s
}

// damping bends as much as a square root does at the mean rate, if the observations are long enough for that.
func (f *fit) damping(column []entry) Damping {
	if f.scale != Damped {
		return 0
	}
	sum := 0.0
	for _, e := range column {
		sum += f.rows[e.at].weight * float64(e.times) / f.rows[e.at].size
	}
	return Damping(min(f.short, 0.5*f.weight/sum))
}

// setTokenVariances counts, of the versions of a pair, only the tokens in which they differ, as McNemar's test does.
func (f *fit) setTokenVariances(s summary, column []entry) {
	c, paired := s.damping, false
	for i, own := range s.strata {
		if f.strata[own.at].paired {
			paired = true
		} else {
			s.strata[i].variance = c.Variance(own.rate)
		}
	}
	if !paired {
		return
	}
	for _, e := range column {
		at := f.shares[f.rows[e.at].share].stratum
		if pair, own := &f.strata[at], &s.strata[f.stratumPlaces[at]-1]; pair.paired && pair.members > 1 {
			excess := max(0, float64(e.times)-c.Rate(own.rate)*f.rows[e.at].size)
			own.variance += excess / pair.size * pair.members / (pair.members - 1) * c.gain(own.rate) * c.gain(own.rate)
		}
	}
}

// slope takes the entries of the observations whose X is not 0, and perhaps others.
func (f *fit) slope(summary summary, entries []entry) Slope {
	c, sums, shares, strata := summary.damping, f.sums, f.shares, f.strata
	clear(sums)
	var mean, beta, ofTokens float64
	for _, e := range entries {
		row := &f.rows[e.at]
		product := row.weight * c.Of(float64(e.times), row.size) * row.x
		sums[row.unit%mostClusters].wx += product
		beta += product
	}
	for _, own := range summary.shares {
		share := &shares[own.at]
		sum, product := &sums[share.cluster], own.sum*strata[share.stratum].mean
		sum.w, sum.wx, mean, beta = sum.w+own.sum, sum.wx-product, mean+own.sum, beta-product
	}
	mean, beta = mean/f.weight, beta/f.sxx
	gain := c.gain(mean)
	s := Slope{Rate: c.Rate(mean), Change: beta / gain, Score: math.NaN(), P: math.NaN(), Damping: c}
	if f.sxx == 0 {
		s.Change = math.NaN()
	} else if math.Abs(beta)*math.Sqrt(f.sxx/f.weight) <= 1e-9*math.Abs(mean) { // rounding
		s.Change = 0
	}
	if !f.Testable() || len(summary.shares) == 0 {
		return s
	}
	for _, own := range summary.strata {
		ofTokens += f.strata[own.at].sampling * own.variance
	}
	variance := max(f.ofClusters(summary.strata, beta), ofTokens) / math.Pow(f.sxx*gain, 2)
	s.Noise, s.P, s.Score = stats.Noise{Variance: variance, Freedom: max(1, f.Freedom)}, 1, 0
	if s.Change != 0 {
		s.test()
	}
	return s
}

// ofClusters returns the larger of the cluster-robust and the pooled variance of Σwx·rate.
func (f *fit) ofClusters(strata []stratumRate, beta float64) float64 {
	sums, shares, clusters := f.sums, f.shares, f.clusters[:len(f.sums)]
	for _, own := range strata {
		for _, at := range f.strata[own.at].shares {
			share := &shares[at]
			sum := &sums[share.cluster]
			sum.w, sum.wx = sum.w-own.rate*share.w, sum.wx-own.rate*share.wx
		}
	}
	var robust, pooled float64
	for i := range sums {
		c := &clusters[i]
		score, residual := sums[i].wx-beta*c.wxx, sums[i].w-beta*c.wx
		robust, pooled = robust+score*score*c.inflation, pooled+residual*residual
	}
	return max(robust, pooled*f.pooling)
}

func (s *Slope) test() {
	t := math.Abs(s.Change) / math.Sqrt(s.Noise.Variance)
	s.P = max(smallestP, 2*distuv.StudentsT{Sigma: 1, Nu: s.Noise.Freedom}.CDF(-t))
	s.Score = math.Copysign(distuv.UnitNormal.Quantile(s.P/2), s.Change)
}

// Corrected returns some slopes' p-values under Benjamini and Hochberg's correction.
func Corrected(slopes []Slope) []float64 {
	p := make([]float64, len(slopes))
	for i := range slopes {
		p[i] = slopes[i].P
	}
	return stats.BenjaminiHochberg(p)
}

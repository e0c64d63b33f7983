// Package keyness finds the features that are more frequent in one set of
// texts than in another.
//
// The usual measures treat every token as an independent draw, and so find
// hundreds of key words between two halves of one corpus. Here the test takes
// its variance from whole units (documents, or authors): see Key.Dispersion.
package keyness

import (
	"math"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Unit is a document, or all the documents of one group.
type Unit struct {
	// Features lists each at most once, and Counts says how often it occurs. They are small, for a corpus may have tens of millions.
	Features []int32
	Counts   []float32
	// Size is the number of tokens that the counts are shares of.
	Size float64
}

// Key compares one feature. Pairs hold the first side, then the second, and
// signed values are positive where the first side uses the feature more.
type Key struct {
	Counts [2]float64
	// Rates are the counts over the sides' sizes.
	Rates [2]float64
	// Units is the number of units that have the feature.
	Units [2]int
	// LogOdds is the log of the odds ratio, under a Dirichlet prior in
	// proportion to the pooled counts (Monroe, Colaresi and Quinn 2008).
	LogOdds float64
	// G2 is Dunning's (1993) log-likelihood ratio, which takes tokens as independent.
	G2 float64
	// Divergence is the feature's part, in bits, of the Jensen–Shannon divergence
	// between the sides' distributions over the counted features.
	Divergence float64
	// Dispersion is the variance of the difference in rates, estimated from the
	// units, over what independent tokens would give (Rao and Scott 1992). It is at least 1.
	Dispersion float64
	// Score is the signed normal quantile of P, and P the two-sided p-value. They and
	// Dispersion are NaN where a side has under two units, or the feature never occurs.
	Score, P float64
	// Noise is that of the difference in rates, and zero where there is no test.
	Noise stats.Noise
}

// Compare returns a Key for each feature. The prior is as strong as so many tokens.
func Compare(a, b *Side, prior float64) []Key {
	keys := make([]Key, len(a.counts))
	for f := range keys {
		key, x, y := newKey(a, b, f), a.counts[f], b.counts[f]
		if x+y > 0 {
			pseudo := prior * (x + y) / (a.size + b.size)
			key.LogOdds = logit((x+pseudo)/(a.size+prior)) - logit((y+pseudo)/(b.size+prior))
			key.G2 = likelihoodRatio(x, a.size, y, b.size)
			key.Divergence = divergence(x/max(1, a.counted), y/max(1, b.counted))
			if a.units > 1 && b.units > 1 {
				key.test(a.reading(f), b.reading(f), 1)
			}
		}
		keys[f] = key
	}
	return keys
}

// Zeta compares the shares of segments that have each feature (Burrows 2007; Craig and Kinney
// 2009). A unit's Size is its number of segments, and its Counts say how many have the
// feature. Zeta is the first of a Key's Rates less the second. The keys have no measures of
// tokens, such as G2.
func Zeta(a, b *Side) []Key {
	keys := make([]Key, len(a.counts))
	for f := range keys {
		keys[f] = newKey(a, b, f)
		x, y := a.reading(f), b.reading(f)
		share := (x.count + y.count) / (x.size + y.size)
		if share > 0.5 { // the test is made for what is rare; swapping the sides keeps the sign
			x, y, share = y.lacking(), x.lacking(), 1-share
		}
		if share > 0 && a.units > 1 && b.units > 1 {
			keys[f].test(x, y, 1-share)
		}
	}
	return keys
}

func newKey(a, b *Side, f int) Key {
	x, y, none := a.counts[f], b.counts[f], math.NaN()
	return Key{Counts: [2]float64{x, y}, Rates: [2]float64{x / a.size, y / b.size}, Units: [2]int{a.having[f], b.having[f]},
		Dispersion: none, Score: none, P: none}
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

// likelihoodRatio is G² over all four cells of the table of x in m and y in n tokens.
func likelihoodRatio(x, m, y, n float64) float64 {
	p := (x + y) / (m + n)
	return max(0, 2*(gain(x, m*p)+gain(m-x, m*(1-p))+gain(y, n*p)+gain(n-y, n*(1-p))))
}

func divergence(p, q float64) float64 {
	return max(0, (gain(p, (p+q)/2)+gain(q, (p+q)/2))/(2*math.Ln2))
}

func gain(observed, expected float64) float64 {
	if observed <= 0 {
		return 0
	}
	return observed * math.Log(observed/expected)
}

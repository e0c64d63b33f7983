package keyness

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Side sums up the units of one side.
type Side struct {
	size, squaredSizes, counted float64
	units                       int
	// freedom is one less than Kish's effective number of units.
	freedom float64
	counts  []float64
	having  []int
	// variances holds the cluster-robust (CR2) variance of each feature's rate.
	variances []float64
}

// NewSide takes units that count so many features.
func NewSide(units []Unit, features int) *Side {
	s := emptySide(features)
	if s.add(units, 1); s.units > 1 {
		s.estimateVariances(units, 0)
	}
	return s
}

func emptySide(features int) *Side {
	return &Side{counts: make([]float64, features), having: make([]int, features), variances: make([]float64, features)}
}

// add takes the units away if the sign is −1.
func (s *Side) add(units []Unit, sign int) {
	times := float64(sign)
	for _, unit := range units {
		if unit.Size > 0 {
			s.units += sign
		}
		s.size += times * unit.Size
		s.squaredSizes += times * unit.Size * unit.Size
		for i, f := range unit.Features {
			s.counts[f] += times * float64(unit.Counts[i])
			s.counted += times * float64(unit.Counts[i])
			s.having[f] += sign
		}
	}
}

// Empty reports whether the side has nothing to count in.
func (s *Side) Empty() bool { return s.units == 0 }

// Rate returns a feature's count over the units' size.
func (s *Side) Rate(feature int) float64 { return s.counts[feature] / s.size }

// estimateVariances sums weight·(count − rate·size)² over the units, with the square expanded so that a unit
// costs only the features that it has. Other units' parts may be in the variances, and in weightedSquaredSizes, already.
func (s *Side) estimateVariances(units []Unit, weightedSquaredSizes float64) {
	s.freedom = max(1, s.size*s.size/s.squaredSizes-1)
	for _, unit := range units {
		weight := 1 / (1 - unit.Size/s.size)
		weightedSquaredSizes += weight * unit.Size * unit.Size
		for i, f := range unit.Features {
			times, expected := float64(unit.Counts[i]), s.counts[f]/s.size*unit.Size
			s.variances[f] += weight * times * (times - 2*expected)
		}
	}
	for f, count := range s.counts {
		rate := count / s.size
		s.variances[f] = max(0, s.variances[f]+rate*rate*weightedSquaredSizes) / (s.size * s.size)
	}
}

// reading is what one side shows of one feature.
type reading struct{ count, size, variance, freedom float64 }

func (s *Side) reading(f int) reading { return reading{s.counts[f], s.size, s.variances[f], s.freedom} }

func (r reading) lacking() reading {
	r.count = r.size - r.count
	return r
}

// poisson is the variance of the rate if tokens were independent.
func (r reading) poisson() float64 { return r.count / (r.size * r.size) }

// test is the exact binomial test on the counts divided by their dispersion, which is at least
// floor. It stays right for rare features. Its deviate is then read off Student's t with
// Welch's degrees of freedom, since the dispersion is itself estimated.
func (k *Key) test(a, b reading, floor float64) {
	va, vb := max(a.variance, floor*a.poisson()), max(b.variance, floor*b.poisson())
	dispersion := (va + vb) / (a.poisson() + b.poisson())
	k.Dispersion = dispersion / floor
	k.Noise = stats.Noise{Variance: max(va+vb, dispersion*(a.count+b.count)/(a.size*b.size)), Freedom: (va + vb) * (va + vb) / (va*va/a.freedom + vb*vb/b.freedom)}
	sign := 1.0
	if a.count/a.size < b.count/b.size {
		a, b, sign = b, a, -1
	}
	k.P, k.Score = 1, 0
	if deviate := binomialDeviate(a.count/dispersion, b.count/dispersion, a.size/(a.size+b.size)); deviate > 0 {
		k.P = min(1, max(smallestP, 2*distuv.StudentsT{Sigma: 1, Nu: k.Noise.Freedom}.CDF(-deviate)))
		k.Score = sign * math.Abs(distuv.UnitNormal.Quantile(k.P/2))
	}
}

const smallestP = 1e-300

// binomialDeviate is the normal deviate of x or more successes, against y failures.
func binomialDeviate(x, y, chance float64) float64 {
	deviate := math.Sqrt(max(0, 2*(gain(x, (x+y)*chance)+gain(y, (x+y)*(1-chance)))))
	// With large counts, or too far out for a float, the likelihood ratio is as good.
	if deviate > 30 || min(x, y) > 1e4 {
		return deviate
	}
	return -distuv.UnitNormal.Quantile(min(0.5, mathext.RegIncBeta(x, y+1, chance)))
}

package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/lists"
)

// negligible is what rounding leaves of a difference of 0.
const negligible = 1e-12

// smallestP stands for the p-values that a float cannot hold. No sample shows that one is 0.
const smallestP = 1e-300

// Influence holds each unit's influence value for a statistic, scaled so that the squares add up
// to the statistic's jackknife variance.
type Influence struct {
	names  []string
	values []float64
}

// LeaveOneOut takes a statistic's value without each of the named units in turn.
func LeaveOneOut(names []string, without []float64) Influence {
	return Named(names, InfluenceValues(slices.Clone(without)))
}

// InfluenceValues turns a statistic's values without each unit into the units' influence values, in place.
func InfluenceValues(without []float64) []float64 {
	n, mean := float64(len(without)), stat.Mean(without, nil)
	for i, value := range without {
		without[i] = (mean - value) * math.Sqrt((n-1)/n)
	}
	return without
}

// Named gives some influence values their units' names, of which no two are equal. It keeps both lists.
func Named(names []string, values []float64) Influence { return Influence{names, values} }

// OfMean returns the influence of each value on their mean.
func OfMean(values map[string]float64) Influence {
	names, without := inOrder(values)
	sum := floats.Sum(without)
	for i, value := range without {
		without[i] = (sum - value) / max(1, float64(len(names)-1))
	}
	return LeaveOneOut(names, without)
}

// inOrder sorts by name, so that sums come out the same to the last bit.
func inOrder(values map[string]float64) (names []string, ordered []float64) {
	names = slices.Sorted(maps.Keys(values))
	return names, lists.Map(names, func(name string) float64 { return values[name] })
}

// Noise is a variance with its degrees of freedom.
type Noise struct{ Variance, Freedom float64 }

func (n Noise) times(factor float64) Noise { return Noise{n.Variance * factor, n.Freedom} }

func (n Noise) among(units int) Noise {
	return Noise{n.Variance, min(n.Freedom, max(1, float64(units-1)))}
}

// pool adds up independent noises, with Satterthwaite's degrees of freedom.
func pool(sources []Noise) Noise {
	variance, spread, most := 0.0, 0.0, 1.0
	for _, source := range sources {
		most = max(most, source.Freedom)
		variance += source.Variance
		spread += source.Variance * source.Variance / source.Freedom
	}
	if variance < negligible*negligible {
		return Noise{0, most}
	}
	return Noise{variance, min(1e5, variance*variance/spread)}
}

// between returns the influence values for the difference of two statistics: of the units which
// they share, and of each one's own.
func between(a, b Influence) (shared, onlyA, onlyB []float64) {
	unpaired := make(map[string]float64, len(b.names))
	for i, name := range b.names {
		unpaired[name] = b.values[i]
	}
	for i, name := range a.names {
		if other, paired := unpaired[name]; paired {
			shared = append(shared, other-a.values[i])
			delete(unpaired, name)
		} else {
			onlyA = append(onlyA, a.values[i])
		}
	}
	for i, name := range b.names {
		if _, left := unpaired[name]; left {
			onlyB = append(onlyB, b.values[i])
		}
	}
	return shared, onlyA, onlyB
}

// Noise returns the noise in the statistic itself.
func (in Influence) Noise() Noise { return noiseOf(in.values) }

func noiseOf(values []float64) Noise {
	noise := Noise{Freedom: max(1, float64(len(values)-1))}
	for _, value := range values {
		noise.Variance += value * value
	}
	return noise
}

// critical is the number of standard errors that a 95% interval reaches.
func critical(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
}

// test returns the 95% interval of a difference and its two-sided p-value. All are NaN if
// the difference or a variance is.
func test(difference float64, sources ...Noise) (low, high, p float64) {
	noise := pool(sources)
	standardError := math.Sqrt(noise.Variance)
	switch {
	case math.IsNaN(difference + standardError):
		return math.NaN(), math.NaN(), math.NaN()
	case standardError < negligible && math.Abs(difference) < negligible:
		return 0, 0, 1
	case standardError < negligible:
		return difference, difference, smallestP
	}
	t := distuv.StudentsT{Sigma: 1, Nu: noise.Freedom}
	reach := critical(noise.Freedom) * standardError
	return difference - reach, difference + reach, max(smallestP, 2*t.CDF(-math.Abs(difference)/standardError))
}

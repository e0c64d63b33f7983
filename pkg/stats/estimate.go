package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Estimate is a statistic with its 95% interval. It remembers where its error comes from,
// so that Minus can pair two estimates on the units that they share. Only the exported
// fields outlast encoding, so compare estimates before you store them.
type Estimate struct {
	Value, Low, High float64
	// shared holds one influence for each kind of unit, such as books and seeds.
	shared []source
	own    []Noise
	// span is the range of the values that the statistic can take, if it is known.
	span *[2]float64
	// skewed means that the variance shrinks towards the ends of the span, as a share's does.
	skewed bool
	// unseen is the variance that Within adds.
	unseen float64
}

type source struct {
	Influence
	// units is how many of the influence's entries are independent of each other.
	units int
	// lost is how many fewer they count as, for their unequal weights.
	lost  float64
	noise Noise
	// documents is 0 unless the statistic is Trained.
	documents int
}

func (s source) inflation() float64 {
	if s.documents > 0 {
		return trainingInflation
	}
	return 1
}

// Known returns the estimate of a value whose noise is given. It pairs with no other.
func Known(value float64, noise ...Noise) Estimate {
	return Estimate{Value: value, own: noise}.withInterval()
}

// Jackknife returns the estimate of a value on which each unit has the given influence.
func Jackknife(value float64, units Influence) Estimate {
	return Estimate{Value: value}.Across(units, len(units.names))
}

// Mean estimates the mean of one value for each named unit.
func Mean(values map[string]float64) Estimate {
	_, ordered := inOrder(values)
	return Jackknife(floats.Sum(ordered)/float64(len(ordered)), OfMean(values))
}

// Across adds the error from a further kind of unit, of which so many are independent.
// Minus pairs the kinds of two estimates in the order that they were added.
func (e Estimate) Across(kind Influence, units int) Estimate {
	if units < 2 {
		e.own = append(slices.Clip(e.own), Noise{math.NaN(), 1}) // one unit shows nothing of the error
	}
	e.shared = append(slices.Clip(e.shared), source{Influence: kind, units: units, noise: kind.Noise().among(units)})
	return e.withInterval()
}

// With adds noise that no other estimate shares.
func (e Estimate) With(noise ...Noise) Estimate {
	e.own = slices.Concat(e.own, noise)
	return e.withInterval()
}

// trainingInflation multiplies the variance that the test units show. A unit also moves the
// score by being trained on: in cross-validation, two units that happen to be alike each
// get the other right, and so count twice.
const trainingInflation = 2

// Trained says that the statistic scores a trained model, on so many test documents of the first kind of unit.
// That inflates the units' variance, and less so in a difference of two models that were trained on the same units.
func (e Estimate) Trained(documents int) Estimate {
	e.shared = slices.Clone(e.shared)
	e.shared[0].documents = documents
	return e.withInterval()
}

// Stratified says that the first kind's units fall into strata of some sizes, each with a weight in the statistic.
// Where a few weigh most, as four books against twenty do in a macro F1, it is those few that may agree by luck.
// So the degrees of freedom, and a later [Estimate.Within], go by the effective number of units (Kish 1965).
func (e Estimate) Stratified(sizes, weights []float64) Estimate {
	squares, sum := 0.0, floats.Sum(weights)
	for i, size := range sizes {
		squares += weights[i] * weights[i] / max(1, size)
	}
	if !(squares > 0) {
		return e
	}
	e.shared = slices.Clone(e.shared)
	first := &e.shared[0]
	first.lost = float64(first.units) * (1 - sum*sum/squares/floats.Sum(sizes))
	first.noise.Freedom = min(first.noise.Freedom, e.unitFreedom())
	return e.withInterval()
}

func (e Estimate) effectiveUnits() float64 { return float64(e.Units()) - e.source(0).lost }

// Units returns the number of independent units of the first kind.
func (e Estimate) Units() int { return e.source(0).units }

// Minus estimates the difference of two statistics. With P, it is the test of two scores:
// paired on the units that both have, and unpaired on the others.
// Less an exact value, such as Known(0.5), the interval keeps its shape.
func (e Estimate) Minus(other Estimate) Estimate {
	if e.skewed && other.shared == nil && other.own == nil {
		e.Value, e.span = e.Value-other.Value, &[2]float64{e.span[0] - other.Value, e.span[1] - other.Value}
		return e.withInterval()
	}
	difference := Estimate{Value: e.Value - other.Value, own: slices.Concat(e.own, other.own), unseen: e.unseen + other.unseen}
	for kind := range max(len(e.shared), len(other.shared)) {
		a, b := e.source(kind), other.source(kind)
		shared, onlyA, onlyB := between(a.Influence, b.Influence)
		units, paired := max(a.units, b.units), noiseOf(shared)
		if documents := min(a.documents, b.documents); documents > 0 && shared != nil {
			paired = paired.times(pairedInflation(units, e.skewed))
			// Both models would meet a unit that is still unseen, and differ on few of its documents.
			overlap := float64(len(shared)) / float64(max(len(a.names), len(b.names)))
			difference.unseen *= 1 - overlap + overlap*float64(units)/float64(2*documents)
		}
		for _, noise := range []Noise{paired, noiseOf(onlyA).times(a.inflation()), noiseOf(onlyB).times(b.inflation())} {
			difference.own = append(difference.own, noise.among(units))
		}
	}
	if e.span != nil && other.span != nil {
		difference.span = &[2]float64{e.span[0] - other.span[1], e.span[1] - other.span[0]}
	}
	return difference.withInterval()
}

// pairedInflation is trainingInflation for a difference, from which the accidents that both models share drop out.
// Among few units, a bounded score's allowance for unseen ones does part of that work. The figures come from bench/calibrate.
func pairedInflation(units int, bounded bool) float64 {
	const most = 1.5
	if !bounded {
		return most
	}
	return min(most, 1+float64(units)/80)
}

// P is the two-sided p-value of the hypothesis that the statistic is 0. It is below 0.05
// just where the interval leaves 0 out.
func (e Estimate) P() float64 {
	if e.skewed {
		return e.boundedP()
	}
	_, _, p := test(e.Value, e.Noise())
	return p
}

// PAbove is the one-sided p-value of the hypothesis that the statistic is at most 0.
func (e Estimate) PAbove() float64 {
	if e.Value > 0 {
		return e.P() / 2
	}
	return 1 - e.P()/2
}

// Noise returns the estimate's variance, with its degrees of freedom.
func (e Estimate) Noise() Noise {
	noise := e.seen()
	noise.Variance += e.unseen
	return noise
}

// seen is the noise that the sample itself shows.
func (e Estimate) seen() Noise {
	all := slices.Clone(e.own)
	for _, s := range e.shared {
		all = append(all, s.noise.times(s.inflation()))
	}
	return pool(all)
}

func (e Estimate) source(kind int) source {
	if kind >= len(e.shared) {
		return source{}
	}
	return e.shared[kind]
}

func (e Estimate) withInterval() Estimate {
	if e.skewed {
		e.Low, e.High = e.boundedInterval()
	} else {
		e.Low, e.High, _ = test(e.Value, e.Noise())
	}
	if e.span != nil {
		e.Low, e.High = max(e.Low, e.span[0]), min(e.High, e.span[1])
	}
	return e
}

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
	noise Noise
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
	e.shared = append(slices.Clip(e.shared), source{kind, units, kind.Noise().among(units)})
	return e.withInterval()
}

// With adds noise that no other estimate shares.
func (e Estimate) With(noise ...Noise) Estimate {
	e.own = slices.Concat(e.own, noise)
	return e.withInterval()
}

// Within says that the statistic is a share or a score between two bounds. A few units
// may well agree by luck, and then show no error at all. So Within adds the influence of one
// more unit at either bound, which fades quickly as the units grow in number. And as
// a score that is lucky to be near a bound shows too little error, the interval takes
// Wilson's shape, which reaches further towards the middle.
func (e Estimate) Within(lowest, highest float64) Estimate {
	e.span, e.skewed = &[2]float64{lowest, highest}, true
	units := float64(e.Units())
	up, down := (highest-e.Value)/(units+2), (e.Value-lowest)/(units+2)
	e.unseen = up*up + down*down
	return e.withInterval()
}

// Units returns the number of independent units of the first kind.
func (e Estimate) Units() int {
	if len(e.shared) == 0 {
		return 0
	}
	return e.shared[0].units
}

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
		for _, noise := range between(a.Influence, b.Influence) {
			difference.own = append(difference.own, noise.among(max(a.units, b.units)))
		}
	}
	if e.span != nil && other.span != nil {
		difference.span = &[2]float64{e.span[0] - other.span[1], e.span[1] - other.span[0]}
	}
	return difference.withInterval()
}

// P is the two-sided p-value of the hypothesis that the statistic is 0. It is below 0.05
// just where the interval leaves 0 out.
func (e Estimate) P() float64 {
	noise := e.Noise()
	if e.skewed {
		null := min(1, max(0, e.share(0)))
		noise.Variance *= null * (1 - null) / e.spread()
	}
	_, _, p := test(e.Value, noise)
	return p
}

// Noise returns the estimate's variance, with its degrees of freedom.
func (e Estimate) Noise() Noise {
	all := slices.Clone(e.own)
	for _, s := range e.shared {
		all = append(all, s.noise)
	}
	noise := pool(all)
	noise.Variance += e.unseen
	return noise
}

func (e Estimate) source(kind int) source {
	if kind >= len(e.shared) {
		return source{}
	}
	return e.shared[kind]
}

func (e Estimate) withInterval() Estimate {
	e.Low, e.High, _ = test(e.Value, e.Noise())
	if e.skewed {
		e.Low, e.High = e.wilson((e.High - e.Low) / 2)
	}
	if e.span != nil {
		e.Low, e.High = max(e.Low, e.span[0]), min(e.High, e.span[1])
	}
	return e
}

// share places a value in the span, from 0 to 1.
func (e Estimate) share(value float64) float64 { return (value - e.span[0]) / (e.span[1] - e.span[0]) }

// spread is p·(1 − p) at the estimate, with half a unit added at either bound.
func (e Estimate) spread() float64 {
	units := float64(e.Units())
	p := (units*min(1, max(0, e.share(e.Value))) + 0.5) / (units + 1)
	return p * (1 - p)
}

// wilson returns the values from which the estimate lies no further than a reach that
// follows the spread at each of them.
func (e Estimate) wilson(reach float64) (low, high float64) {
	width, p := e.span[1]-e.span[0], min(1, max(0, e.share(e.Value)))
	q := reach * reach / (width * width * e.spread())
	middle, half := (p+q/2)/(1+q), math.Sqrt(q*p*(1-p)+q*q/4)/(1+q)
	return min(e.Value, e.span[0]+width*(middle-half)), max(e.Value, e.span[0]+width*(middle+half))
}

package describe

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
)

func metrics() [5]string { return [5]string{"sentences", "tokens", "mean", "std", "ttr"} }

func measure(s sums, types int) [5]float64 {
	return [5]float64{s.sentences, s.tokens, s.mean(), s.sd(), 100 * float64(types) / s.tokens}
}

// profile has an effect for each of the metrics.
type profile struct {
	Label   string
	Effects []results.Effect
}

// profile gives each number the jackknife's error without its centring, since another sample
// need not have as many units.
func (c *class) profile(label string, spread spread) profile {
	all := slices.Concat(c.units, c.spare)
	whole, types := total(all), 0
	for _, count := range spread.count(all, math.Inf(1))[1:] {
		types += count
	}
	defer spread.clear(all)
	values := measure(whole, types)
	var variances [5]float64
	for _, u := range c.units {
		left := types
		for _, id := range u.types {
			if spread[id] == 1 {
				left--
			}
		}
		for i, without := range measure(whole.plus(u.sums, -1), left) {
			variances[i] += (without - values[i]) * (without - values[i])
		}
	}
	p := profile{Label: label}
	for i, metric := range metrics() {
		p.Effects = append(p.Effects, results.NewEffect(metric, values[i], stats.Noise{Variance: variances[i], Freedom: float64(len(c.units) - 1)}))
	}
	return p
}

// profileByVersion gives a class with several versions of an item the type–token ratio of one version at a time.
func (c *class) profileByVersion(label string, spread spread) profile {
	p, own := c.profile(label, spread), sides{c.units}
	if !own.paired() {
		return p
	}
	ttr, parts := &p.Effects[len(p.Effects)-1], own.parts()
	ttr.Value, ttr.Error = 0, 0
	for _, part := range parts {
		one := (&class{units: part.sides[0], spare: c.spare}).profile(label, spread).Effects[len(p.Effects)-1]
		ttr.Value, ttr.Error = ttr.Value+part.weight*one.Value, ttr.Error+part.weight*one.Error
	}
	return p
}

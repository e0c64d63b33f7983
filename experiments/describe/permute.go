package describe

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
)

type test struct {
	Classes, Metric  string
	First, Second, P float64
	Units            int
}

// compare tests two classes for a difference in sentence length and in type–token ratio.
func compare(ctx context.Context, first, second *class, o *options) []test {
	classes := study.Classes{first.label, second.label}.String()
	random := seed.Stream(o.Seed, "describe", classes)
	seen := make([]bool, first.types)
	measure := func(a, b []*unit) [2][2]float64 {
		// The ratio falls with size, so the larger side gives a random part of equal size.
		a, b = seed.Shuffled(random, a), seed.Shuffled(random, b)
		tokens := min(size(a), size(b))
		return [2][2]float64{{meanLength(a), meanLength(b)}, {typeTokenRatio(a, tokens, seen), typeTokenRatio(b, tokens, seen)}}
	}
	observed := measure(first.units, second.units)
	var null [2][]float64
	dealer := newDealer(first.units, second.units)
	for i := 0; i < o.Permutations && ctx.Err() == nil; i++ {
		for metric, sides := range measure(dealer.deal(random)) {
			null[metric] = append(null[metric], math.Abs(sides[0]-sides[1]))
		}
	}
	var tests []test
	for metric, name := range []string{"mean", "ttr"} {
		sides := observed[metric]
		if difference := math.Abs(sides[0] - sides[1]); !math.IsNaN(difference) {
			tests = append(tests, test{classes, name, sides[0], sides[1], stats.PValue(difference, null[metric]), len(first.units) + len(second.units)})
		}
	}
	return tests
}

func meanLength(units []*unit) float64 {
	sentences := 0
	for _, u := range units {
		sentences += len(u.lengths)
	}
	return float64(size(units)) / float64(sentences)
}

// dealer hands units out to two sides at random. A group that has a unit in both classes
// keeps one on each side.
type dealer struct {
	pairs   [][2]*unit
	single  []*unit
	toFirst int
}

func newDealer(first, second []*unit) dealer {
	var d dealer
	unpaired := map[string]*unit{}
	for _, u := range second {
		unpaired[u.group] = u
	}
	for _, u := range first {
		if twin := unpaired[u.group]; twin != nil {
			d.pairs = append(d.pairs, [2]*unit{u, twin})
			delete(unpaired, u.group)
		} else {
			d.single = append(d.single, u)
		}
	}
	d.toFirst = len(d.single)
	for _, u := range second {
		if unpaired[u.group] != nil {
			d.single = append(d.single, u)
		}
	}
	return d
}

func (d dealer) deal(random *rand.Rand) (first, second []*unit) {
	shuffled := seed.Shuffled(random, d.single)
	first, second = slices.Clip(shuffled[:d.toFirst]), shuffled[d.toFirst:]
	for _, pair := range d.pairs {
		side := random.IntN(2)
		first, second = append(first, pair[side]), append(second, pair[1-side])
	}
	return first, second
}

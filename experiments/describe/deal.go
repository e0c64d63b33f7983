package describe

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// dealer hands units out to two sides in every way. A group that has a unit in both classes
// keeps one on each side.
type dealer struct {
	pairs   [][2]*unit
	single  []*unit
	toFirst int
}

func newDealer(both sides, pairable bool) dealer {
	var d dealer
	unpaired, taken := map[string]*unit{}, map[*unit]bool{}
	for _, u := range both[1] {
		if pairable && u.group != "" {
			unpaired[u.group] = u
		}
	}
	for _, u := range both[0] {
		if twin := unpaired[u.group]; twin != nil && !taken[twin] {
			d.pairs, taken[twin] = append(d.pairs, [2]*unit{u, twin}), true
		} else {
			d.single = append(d.single, u)
		}
	}
	d.toFirst = len(d.single)
	for _, u := range both[1] {
		if !taken[u] {
			d.single = append(d.single, u)
		}
	}
	return d
}

// splits may be infinite.
func (d dealer) splits() float64 {
	return math.Round(math.Ldexp(combin.GeneralizedBinomial(float64(len(d.single)), float64(d.toFirst)), len(d.pairs)))
}

// leastP counts a split's mirror image, where the sides are equal in number.
func (d dealer) leastP() float64 {
	if 2*d.toFirst == len(d.single) {
		return min(1, 2/d.splits())
	}
	return 1 / d.splits()
}

func (d dealer) all(yield func(sides) bool) {
	var both sides
	for chosen := combin.NewCombinationGenerator(len(d.single), d.toFirst); chosen.Next(); {
		for swaps := range 1 << len(d.pairs) {
			both[0], both[1] = both[0][:0], both[1][:0]
			firsts := chosen.Combination(nil)
			for i, u := range d.single {
				if len(firsts) > 0 && firsts[0] == i {
					both[0], firsts = append(both[0], u), firsts[1:]
				} else {
					both[1] = append(both[1], u)
				}
			}
			for i, pair := range d.pairs {
				side := swaps >> i & 1
				both[0], both[1] = append(both[0], pair[side]), append(both[1], pair[1-side])
			}
			if !yield(both) {
				return
			}
		}
	}
}

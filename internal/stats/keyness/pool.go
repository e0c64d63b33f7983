package keyness

import (
	"math"
	"slices"
)

// A unit's weight in the variance is the geometric series of its share of the side. A small unit has at most
// 1/smallUnit of the pool, and so 1/64 of a side that holds half, where so many terms are exact to a float's last digits.
const smallUnit, terms = 128, 8

// Pool sums up some classes once, so that the rest of each costs only that class's units.
type Pool struct {
	classes  [][]Unit
	features int
	whole    *Side
	// small holds the sums of the small units, and large lists the others of each class that has any.
	small powerSums
	large []largeUnit
}

type largeUnit struct {
	Unit
	class int
}

// powerSums holds, for each power k, the sums over units of share^k times the size squared and,
// for each feature, times the count squared and times the count and the size. The share is that of the pool.
type powerSums struct {
	sizes             [terms]float64
	squares, products [][terms]float64
}

func (m *powerSums) add(unit Unit, share, sign float64) {
	var powers [terms]float64
	for k := range powers {
		powers[k] = sign * math.Pow(share, float64(k))
		m.sizes[k] += powers[k] * unit.Size * unit.Size
	}
	for i, f := range unit.Features {
		times, squares, products := float64(unit.Counts[i]), &m.squares[f], &m.products[f]
		for k, power := range powers {
			squares[k] += power * times * times
			products[k] += power * times * unit.Size
		}
	}
}

// NewPool takes the units of each class.
func NewPool(classes [][]Unit, features int) *Pool {
	p := &Pool{classes: classes, features: features}
	const fewClasses = 10 // for which summing each rest anew is quicker
	if len(classes) <= fewClasses {
		return p
	}
	p.whole, p.small = emptySide(features), powerSums{squares: make([][terms]float64, features), products: make([][terms]float64, features)}
	for _, units := range classes {
		p.whole.add(units, 1)
	}
	for class, units := range classes {
		for _, unit := range units {
			if p.isSmall(unit) {
				p.small.add(unit, unit.Size/p.whole.size, 1)
			} else {
				p.large = append(p.large, largeUnit{unit, class})
			}
		}
	}
	return p
}

func (p *Pool) isSmall(unit Unit) bool { return unit.Size*smallUnit <= p.whole.size }

// Sides returns a class, and all the others.
func (p *Pool) Sides(class int) (own, rest *Side) {
	own = NewSide(p.classes[class], p.features)
	if p.whole == nil || 2*own.size >= p.whole.size {
		return own, NewSide(slices.Concat(slices.Delete(slices.Clone(p.classes), class, class+1)...), p.features)
	}
	left := *p.whole
	rest = &left
	rest.counts, rest.having, rest.variances = slices.Clone(rest.counts), slices.Clone(rest.having), make([]float64, p.features)
	if rest.add(p.classes[class], -1); rest.units < 2 {
		return own, rest
	}
	small := powerSums{p.small.sizes, slices.Clone(p.small.squares), slices.Clone(p.small.products)}
	for _, unit := range p.classes[class] {
		if p.isSmall(unit) {
			small.add(unit, unit.Size/p.whole.size, -1)
		}
	}
	series := func(sums *[terms]float64) (sum float64) {
		for _, term := range slices.Backward(sums[:]) {
			sum = term + sum*p.whole.size/rest.size
		}
		return sum
	}
	for f, count := range rest.counts {
		rest.variances[f] = series(&small.squares[f]) - 2*count/rest.size*series(&small.products[f])
	}
	var large []Unit
	for _, unit := range p.large {
		if unit.class != class {
			large = append(large, unit.Unit)
		}
	}
	rest.estimateVariances(large, series(&small.sizes))
	return own, rest
}

package describe

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// spread is room to count how many units have each type. It is all zero between uses.
type spread []int32

// count looks at the openings of some units, and returns how many types are in 0, 1, 2… of them.
func (s spread) count(units []*unit, tokens float64) (types []int) {
	types = make([]int, len(units)+1)
	for _, u := range units {
		opening, _ := u.opening(tokens)
		for _, id := range opening {
			types[s[id]]--
			s[id]++
			types[s[id]]++
		}
	}
	types[0] = 0
	return types
}

func (s spread) clear(units []*unit) {
	for _, u := range units {
		for _, id := range u.types {
			s[id] = 0
		}
	}
}

// missed returns the chance that a draw of some out of all units has none of 0, 1, 2… given ones.
func missed(drawn float64, all int) []float64 {
	chances := make([]float64, all+2)
	chances[0] = 1
	for given := 0; given < all && chances[given] > 1e-12; given++ {
		chances[given+1] = chances[given] * max(0, 1-drawn/float64(all-given))
	}
	return chances
}

func expectedTypes(types []int, drawn float64) (expected float64) {
	for units, chance := range missed(drawn, len(types)-1)[:len(types)] {
		expected += float64(types[units]) * (1 - chance)
	}
	return expected
}

// richness returns the type–token ratio at a given size: its mean over all ways to draw as
// many units as have that size (sample-based rarefaction, Colwell et al. 2004). A longer unit
// gives its opening. If without is not nil, it gets the ratio without each unit, up to a constant.
func (s spread) richness(units []*unit, tokens float64, without []float64) float64 {
	defer s.clear(units)
	types := s.count(units, tokens)
	size, n := 0.0, float64(len(units))
	for _, u := range units {
		size += math.Min(u.tokens, tokens)
	}
	drawn := n * tokens / size
	expected := expectedTypes(types, drawn)
	if without != nil {
		// A unit takes its types along, and the draw from the others changes with their mean size.
		const step = 0.02
		slope, chances := (expected-expectedTypes(types, drawn*(1-step)))/(drawn*step), missed(drawn, len(units)-1)
		losses := make([]float64, len(chances))
		floats.SubTo(losses[1:], chances[:len(chances)-1], chances[1:])
		for i, u := range units {
			opening, length := u.opening(tokens)
			without[i] = 100 * s.less(slope*(n-1)*tokens/(size-length), opening, losses) / tokens
		}
	}
	return 100 * expected / tokens
}

// less takes from a number the loss of each type, which follows from how many units have it.
func (s spread) less(number float64, types []int32, losses []float64) float64 {
	for _, id := range types {
		number -= losses[s[id]]
	}
	return number
}

package describe

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// mostRounds limits the ways in which one version of each item is chosen.
const mostRounds = 12

// part is some units that can be set against each other directly. A side's value is its weighted mean over the parts.
type part struct {
	sides
	weight float64
}

// level is what units must share to be compared.
type level struct{ stratum, pair string }

// levels holds the units of each level.
type levels []sides

func (l levels) join() (both sides) {
	for _, own := range l {
		both[0], both[1] = append(both[0], own[0]...), append(both[1], own[1]...)
	}
	return both
}

func (l levels) size() (units int) {
	for _, own := range l {
		units += len(own[0]) + len(own[1])
	}
	return units
}

// splits counts the ways in which each level's units can fall on its sides, if no group ties them together.
func (l levels) splits() float64 {
	ways := 1.0
	for _, own := range l {
		ways *= math.Round(combin.GeneralizedBinomial(float64(len(own[0])+len(own[1])), float64(len(own[0]))))
	}
	return ways
}

// byLevel returns the units of each level, in the order of their first.
func byLevel(both sides) (levels levels) {
	at := map[level]int{}
	for side, units := range both {
		for _, u := range units {
			if _, met := at[u.level]; !met {
				at[u.level], levels = len(levels), append(levels, sides{})
			}
			levels[at[u.level]][side] = append(levels[at[u.level]][side], u)
		}
	}
	return levels
}

func (s sides) paired() bool {
	return slices.ContainsFunc(s[0], func(u *unit) bool { return u.pair != "" })
}

func (s sides) grouped() bool {
	inGroup := func(u *unit) bool { return u.group != "" }
	return slices.ContainsFunc(s[0], inGroup) || slices.ContainsFunc(s[1], inGroup)
}

func (s sides) parts() []part { return byLevel(s).parts() }

// parts weighs strata as Mantel and Haenszel do. Of pairs it takes one version on each side at a time, since
// several versions of an item repeat its words, and would seem to have fewer types.
func (l levels) parts() (parts []part) {
	if slices.ContainsFunc(l, sides.paired) {
		return rounds(l)
	}
	total := 0.0
	for _, own := range l {
		if first, second := float64(len(own[0])), float64(len(own[1])); first*second > 0 {
			parts, total = append(parts, part{own, first * second / (first + second)}), total+first*second/(first+second)
		}
	}
	for i := range parts {
		parts[i].weight /= total
	}
	return parts
}

// rounds gives the versions of each item equally many turns.
func rounds(items []sides) []part {
	versions := map[int]bool{}
	for _, item := range items {
		versions[max(1, len(item[0]))], versions[max(1, len(item[1]))] = true, true
	}
	count, numbers := 1, slices.Collect(maps.Keys(versions))
	for count < mostRounds && slices.ContainsFunc(numbers, func(n int) bool { return count%n != 0 }) {
		count++
	}
	parts := make([]part, count)
	for round := range parts {
		parts[round].weight = 1 / float64(count)
		for _, item := range items {
			for side, own := range item {
				if len(own) > 0 {
					parts[round].sides[side] = append(parts[round].sides[side], own[round%len(own)])
				}
			}
		}
	}
	return parts
}

// standardised measures each side.
func standardised(parts []part, measure statistic) (values [2]float64) {
	for _, p := range parts {
		values[0] += p.weight * measure(p.sides, 0, nil)
		values[1] += p.weight * measure(p.sides, 1, nil)
	}
	return values
}

package describe

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

type test struct {
	Classes, Metric  string
	First, Second, P float64
	Units            int
	// Least is the smallest p-value that the units allow.
	Least float64
}

type sides [2][]*unit

// statistic measures one side. If without is not nil, it gets the value without each unit.
type statistic func(both sides, side int, without []float64) float64

func meanLength(both sides, side int, without []float64) float64 {
	whole := total(both[side])
	for i := range without {
		without[i] = whole.plus(both[side][i].sums, -1).mean()
	}
	return whole.mean()
}

// ratio takes half the smaller side's size, since the type–token ratio falls with size.
func (s spread) ratio(both sides, side int, without []float64) float64 {
	return s.richness(both[side], math.Ceil(min(total(both[0]).tokens, total(both[1]).tokens)/2), without)
}

// compare tests two sides for a difference in sentence length and in type–token ratio: exactly
// if there are no more than so many ways to split their units, and else by the jackknife.
func (p pool) compare(contrast study.Contrast, mostSplits int, room spread) (tests []test) {
	whole, sampled := p.levels(contrast.First)
	if whole == nil {
		return nil
	}
	parts := [2][]part{whole.parts(), sampled.parts()}
	s := splitsOf(whole, sampled, len(contrast.Classes) == 2 || len(parts[0]) > 1, float64(mostSplits))
	for i, measure := range []statistic{meanLength, room.ratio} {
		result := test{Classes: nameOf(contrast), Metric: []string{"mean", "ttr"}[i], Units: s.units, Least: s.leastP}
		var values [2]float64
		if s.count <= float64(mostSplits) {
			values, result.P = exact(s.sides, s.null, measure)
		} else {
			values, result.P = jackknife(parts[i], s.linked, measure)
		}
		result.First, result.Second, result.P = values[0], values[1], max(result.P, result.Least)
		if !math.IsNaN(result.P) {
			tests = append(tests, result)
		}
	}
	return tests
}

func nameOf(contrast study.Contrast) string {
	if names := contrast.Names(); len(contrast.Classes) > 2 {
		return names[0] + " against " + names[1]
	}
	return contrast.Classes.String()
}

const firstSide = "first"

// splits are the ways in which some units can fall on two sides.
type splits struct {
	sides
	null          *design.Null
	count, leastP float64
	// units counts the versions of an item as one.
	units int
	// linked says that some group is on both sides, or in several strata.
	linked bool
}

// splitsOf looks no further than the sample where that shows the splits to be too many for an exact test, since the
// whole rest of every class would take long. It does not show that where groups tie units together, and may leave few.
func splitsOf(whole, sampled levels, linkable bool, most float64) splits {
	left, paired := whole.size()-sampled.size(), slices.ContainsFunc(sampled, sides.paired)
	tied := linkable && !paired && slices.ContainsFunc(whole, sides.grouped)
	untied := whole.splits()
	if left == 0 || tied || untied <= most {
		return newSplits(whole.join(), linkable || paired)
	}
	s := newSplits(sampled.join(), linkable || paired)
	s.count, s.leastP = untied, 1/untied
	if !paired {
		s.units += left
	}
	return s
}

// newSplits takes no group to link units, unless they are linkable.
func newSplits(both sides, linkable bool) splits {
	var members []design.Member
	s, met := splits{sides: both}, map[string]bool{}
	for side, own := range both {
		for _, u := range own {
			m := design.Member{Label: []string{firstSide, ""}[side], Stratum: u.stratum, Pair: u.pair}
			if linkable && u.group != "" {
				m.Unit, s.linked = u.group, s.linked || met[u.group]
				met[u.group] = true
			}
			members = append(members, m)
		}
	}
	s.null, s.units = design.NewNull(members), len(members)
	s.count, s.leastP = s.null.Count(firstSide)
	if both.paired() {
		s.units = len(met)
	}
	return s
}

func exact(both sides, null *design.Null, measure statistic) (values [2]float64, p float64) {
	distance := func(values [2]float64) float64 { return math.Abs(math.Log(values[0] / values[1])) }
	values = standardised(both.parts(), measure)
	units := slices.Concat(both[:]...)
	var reached, all float64
	for way := range null.All(firstSide) {
		all++
		if distance(standardised(sides(design.Pick(way, units)).parts(), measure)) >= distance(values)-1e-9 {
			reached++
		}
	}
	return values, reached / all
}

// jackknife is Welch's test, with a floor under its variance. A few units of a skewed measure
// often show too little of it, so it is at least what both sides' units of a part show together.
// If some groups are linked, each group's influences are added up first.
func jackknife(parts []part, linked bool, measure statistic) (values [2]float64, p float64) {
	var noises [2][]stats.Noise
	var floor stats.Noise
	influences := [2]map[string]float64{{}, {}}
	for at, part := range parts {
		var perUnit, own, shares float64
		for side, units := range part.sides {
			without, n := make([]float64, len(units)), float64(len(units))
			values[side] += part.weight * measure(part.sides, side, without)
			floats.Scale(part.weight, without)
			noise := stats.Noise{Variance: (n - 1) * stat.PopVariance(without, nil), Freedom: n - 1}
			if n < 2 {
				noise.Variance = math.NaN()
			}
			noises[side] = append(noises[side], noise)
			perUnit, own, shares = perUnit+n*n*noise.Variance, own+noise.Variance, shares+1/n
			if !linked {
				continue
			}
			for i, influence := range stats.InfluenceValues(without) {
				name := units[i].group
				if name == "" {
					name = fmt.Sprintln("\x00", at, side, i)
				}
				influences[side][name] += influence
			}
		}
		units := float64(len(part.sides[0]) + len(part.sides[1]))
		floor.Variance, floor.Freedom = floor.Variance+max(0, perUnit/units*shares-own), floor.Freedom+units-2
	}
	var estimates [2]stats.Estimate
	for side, value := range values {
		estimates[side] = stats.Known(value, noises[side]...)
		if linked {
			estimates[side] = stats.Jackknife(value, named(influences[side]))
		}
	}
	return values, estimates[0].Minus(estimates[1]).With(floor).P()
}

func named(influences map[string]float64) stats.Influence {
	names := slices.Sorted(maps.Keys(influences))
	values := lists.Map(names, func(name string) float64 { return influences[name] })
	return stats.Named(names, values)
}

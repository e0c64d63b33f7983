package describe

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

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

// ratios measures the type–token ratio in the contrasts of one set of classes.
type ratios struct {
	room spread
	// whole counts all the set's units. It is nil for a pair.
	whole spread
}

func (t tokenised) ratios(set study.Classes, room spread) ratios {
	r := ratios{room: room}
	if len(set) > 2 {
		r.whole = make(spread, t.types)
		for _, label := range set {
			for _, u := range t.classes[label].units {
				r.whole.add(u.types, 1)
			}
		}
	}
	return r
}

// measure takes half the smaller side's size, since the ratio falls with size.
func (r ratios) measure(both sides, side int, without []float64) float64 {
	tokens := math.Ceil(min(total(both[0]).tokens, total(both[1]).tokens) / 2)
	if side == 1 && r.whole != nil {
		return r.room.richnessOfRest(r.whole, both, tokens, without)
	}
	return r.room.richness(both[side], tokens, without)
}

// compare tests two sides for a difference in sentence length and in type–token ratio: exactly
// if there are no more than so many ways to split their units, and else by the jackknife.
func (t tokenised) compare(contrast study.Contrast, mostSplits int, ttr ratios) (tests []test) {
	var both sides
	for side, labels := range contrast.Sides() {
		for _, label := range labels {
			both[side] = append(both[side], t.classes[label].units...)
		}
	}
	if len(both[0]) == 0 || len(both[1]) == 0 {
		return nil
	}
	names, units := contrast.Names(), slices.Concat(both[:]...)
	null, paired := nullOf(both, len(contrast.Classes) == 2)
	splits, leastP := null.Count(firstSide)
	classes := contrast.Classes.String()
	if len(contrast.Classes) > 2 {
		classes = names[0] + " against " + names[1]
	}
	for i, measure := range []statistic{meanLength, ttr.measure} {
		result := test{Classes: classes, Metric: []string{"mean", "ttr"}[i], Units: len(units), Least: leastP}
		if splits <= float64(mostSplits) {
			result.First, result.Second, result.P = exact(both, null, measure)
		} else {
			result.First, result.Second, result.P = jackknife(both, paired, measure)
		}
		if result.P = max(result.P, result.Least); !math.IsNaN(result.P) {
			tests = append(tests, result)
		}
	}
	return tests
}

const firstSide = "first"

// nullOf reports too whether any unit is on both sides. Among more than two classes, none is taken to be.
func nullOf(both sides, pairable bool) (null *design.Null, paired bool) {
	var members []design.Member
	firsts := map[string]bool{}
	for side, units := range both {
		for _, u := range units {
			m := design.Member{Label: []string{firstSide, ""}[side], Stratum: u.stratum}
			if pairable && u.group != "" {
				m.Unit, paired = u.group, paired || side == 1 && firsts[u.group]
				firsts[u.group] = firsts[u.group] || side == 0
			}
			members = append(members, m)
		}
	}
	return design.NewNull(members), paired
}

func exact(both sides, null *design.Null, measure statistic) (first, second, p float64) {
	first, second = measure(both, 0, nil), measure(both, 1, nil)
	units, observed := slices.Concat(both[:]...), math.Abs(math.Log(first/second))
	var reached, all float64
	for way := range null.All(firstSide) {
		split := design.Pick(way, units)
		if all++; math.Abs(math.Log(measure(split, 0, nil)/measure(split, 1, nil))) >= observed-1e-9 {
			reached++
		}
	}
	return first, second, reached / all
}

// jackknife is Welch's test, with a floor under its variance. A few units of a skewed measure
// often show too little of it, so it is at least what both sides' units show together.
func jackknife(both sides, paired bool, measure statistic) (first, second, p float64) {
	var estimates [2]stats.Estimate
	var perUnit, own, shares float64
	for side, units := range both {
		without, n := make([]float64, len(units)), float64(len(units))
		value := measure(both, side, without)
		noise := stats.Noise{Variance: (n - 1) * stat.PopVariance(without, nil), Freedom: n - 1}
		if estimates[side] = stats.Known(value, noise); paired {
			estimates[side] = stats.Jackknife(value, stats.LeaveOneOut(namesOf(units, side), without))
		}
		perUnit, own, shares = perUnit+n*n*noise.Variance, own+noise.Variance, shares+1/n
	}
	units := float64(len(both[0]) + len(both[1]))
	floor := stats.Noise{Variance: max(0, perUnit/units*shares-own), Freedom: units - 2}
	if slices.ContainsFunc(both[:], func(side []*unit) bool { return len(side) < 2 }) {
		floor.Variance = math.NaN()
	}
	return estimates[0].Value, estimates[1].Value, estimates[0].Minus(estimates[1]).With(floor).P()
}

func namesOf(units []*unit, side int) []string {
	names := make([]string, len(units))
	for i, u := range units {
		if names[i] = u.group; u.group == "" {
			names[i] = "\x00" + strconv.Itoa(2*i+side)
		}
	}
	return names
}

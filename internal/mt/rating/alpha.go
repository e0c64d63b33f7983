package rating

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Level says how far apart two different ratings are.
type Level string

// The levels of measurement.
const (
	Nominal  Level = "nominal"
	Ordinal  Level = "ordinal"
	Interval Level = "interval"
)

// Alpha is Krippendorff's alpha: 1 less the ratio of the disagreement within units to
// that between any two ratings. A unit holds the ratings of one item; a lone rating
// does not count. Alpha is NaN where no two ratings differ.
func Alpha(units [][]float64, level Level) float64 {
	units = Pairable(units)
	if level == Ordinal {
		// Krippendorff's ordinal distance is the difference of mid-ranks.
		units = midRanks(units)
	}
	within := 0.0
	for _, unit := range units {
		within += disagreement(unit, level)
	}
	overall := disagreement(slices.Concat(units...), level)
	if overall == 0 {
		return math.NaN()
	}
	return 1 - within/overall
}

// AlphaEstimate is [Alpha] with its 95% interval over units.
func AlphaEstimate(units [][]float64, level Level) stats.Estimate {
	// Many units are left out a group at a time, which keeps the time linear.
	const mostGroups = 100
	units = Pairable(units)
	groups := min(len(units), mostGroups)
	names, without := make([]string, groups), make([]float64, groups)
	for group := range groups {
		var rest [][]float64
		for i, unit := range units {
			if i%groups != group {
				rest = append(rest, unit)
			}
		}
		names[group], without[group] = strconv.Itoa(group), Alpha(rest, level)
	}
	return stats.Estimate{Value: Alpha(units, level)}.Across(stats.LeaveOneOut(names, without), len(units)).Within(-1, 1)
}

// Pairable returns the units that have at least two ratings.
func Pairable(units [][]float64) [][]float64 {
	return slices.DeleteFunc(slices.Clone(units), func(unit []float64) bool { return len(unit) < 2 })
}

// Units groups the answers on one scale by item.
func Units(ratings []Rating, scale int) [][]float64 {
	byItem := answersByItem(ratings, scale)
	return lists.Map(slices.Sorted(maps.Keys(byItem)), func(item string) []float64 { return byItem[item] })
}

func answersByItem(ratings []Rating, scale int) map[string][]float64 {
	byItem := map[string][]float64{}
	for _, rating := range ratings {
		if answer := rating.Answers[scale]; answer > 0 {
			byItem[rating.Item] = append(byItem[rating.Item], float64(answer))
		}
	}
	for _, answers := range byItem {
		slices.Sort(answers) // so that no sum depends on the order of the sheets
	}
	return byItem
}

// disagreement sums the distances of all ordered pairs of m values, over m - 1.
func disagreement(values []float64, level Level) float64 {
	m := float64(len(values))
	if m < 2 {
		return 0
	}
	if level == Nominal {
		agreeing := 0
		for _, count := range tally(values) {
			agreeing += count * count
		}
		return (m*m - float64(agreeing)) / (m - 1)
	}
	// Measured from the first value, equal values give exactly zero.
	var sum, squares float64
	for _, value := range values {
		sum += value - values[0]
		squares += (value - values[0]) * (value - values[0])
	}
	return 2 * (m*squares - sum*sum) / (m - 1)
}

func tally(values []float64) map[float64]int {
	counts := map[float64]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}

func midRanks(units [][]float64) [][]float64 {
	counts := tally(slices.Concat(units...))
	ranks, below := map[float64]float64{}, 0
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		ranks[value] = float64(below) + float64(counts[value])/2
		below += counts[value]
	}
	rank := func(value float64) float64 { return ranks[value] }
	return lists.Map(units, func(unit []float64) []float64 { return lists.Map(unit, rank) })
}

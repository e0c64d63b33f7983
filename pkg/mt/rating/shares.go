package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Estimate is a value with its 95% bootstrap interval.
type Estimate struct{ Value, Low, High float64 }

// Measure is a range of answers on one scale.
type Measure struct {
	Name            string
	Scale           int
	Lowest, Highest int
}

// Measures returns what the paper's Figure 1 shows, and last the neutral share that it leaves out.
func Measures() []Measure {
	return []Measure{
		{"adequate", Adequacy, 3, 4},
		{"fluent", Fluency, 3, 4},
		{"formal", Formality, 3, 3},
		{"informal", Formality, 1, 1},
		{"neutral", Formality, 2, 2},
	}
}

// Share returns the share of a system's segments that were rated within the measure, and
// how many were rated. Each segment weighs the same, however many raters saw it, and the
// interval draws a segment together with all its ratings.
func Share(items []Item, ratings []Rating, system string, measure Measure, random *rand.Rand, resamples int) (Estimate, int) {
	answers := answersByItem(ratings, measure.Scale)
	var shares []float64
	for _, item := range slices.SortedStableFunc(slices.Values(items), func(a, b Item) int { return cmp.Compare(a.Segment, b.Segment) }) {
		if given := answers[item.ID]; given != nil && slices.Contains(item.Systems, system) {
			shares = append(shares, measure.share(given))
		}
	}
	return bootstrap(shares, random, resamples, func(drawn []float64) float64 { return stat.Mean(drawn, nil) }), len(shares)
}

func (m Measure) share(answers []float64) float64 {
	within := 0.0
	for _, answer := range answers {
		if float64(m.Lowest) <= answer && answer <= float64(m.Highest) {
			within++
		}
	}
	return within / float64(len(answers))
}

func bootstrap[Unit any](units []Unit, random *rand.Rand, resamples int, statistic func([]Unit) float64) Estimate {
	estimate := Estimate{statistic(units), math.NaN(), math.NaN()}
	var replicates []float64
	drawn := make([]Unit, len(units))
	for range resamples {
		for i := range drawn {
			drawn[i] = units[random.IntN(len(units))]
		}
		if value := statistic(drawn); !math.IsNaN(value) {
			replicates = append(replicates, value)
		}
	}
	if replicates != nil {
		estimate.Low, estimate.High = stats.Interval(replicates)
	}
	return estimate
}

package rating

import (
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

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
// unit of the interval is a segment with all its ratings.
func Share(items []Item, ratings []Rating, system string, measure Measure) (stats.Estimate, int) {
	answers, shares := answersByItem(ratings, measure.Scale), map[string]float64{}
	for _, item := range items {
		if given := answers[item.ID]; given != nil && slices.Contains(item.Systems, system) {
			shares[strconv.Itoa(item.Segment)] = measure.share(given)
		}
	}
	return stats.Mean(shares).Within(0, 1), len(shares)
}

func (m Measure) share(answers []float64) float64 {
	within := float64(lists.Count(answers, func(a float64) bool { return float64(m.Lowest) <= a && a <= float64(m.Highest) }))
	return within / float64(len(answers))
}

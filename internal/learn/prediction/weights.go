package prediction

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// unitsByClass counts the units that have each class in a run.
func unitsByClass(run []Record, labels []string) (sizes []float64) {
	tally, met := make(stats.Tally, len(labels)), map[[2]string]bool{}
	for i := range run {
		r := &run[i]
		if r.Unit != r.Document {
			if met[[2]string{r.Unit, r.Label}] {
				continue
			}
			met[[2]string{r.Unit, r.Label}] = true
		}
		r.count(tally, labels, 1)
	}
	return lists.Map(tally, func(class stats.ClassCount) float64 { return class.Support })
}

// classWeights says how much of a metric rests on each class: its documents, times what a perfect score loses by missing one.
func classWeights(tally stats.Tally, metric Metric) []float64 {
	perfect, weights := slices.Clone(tally), make([]float64, len(tally))
	for i, class := range tally {
		perfect[i].Predicted, perfect[i].Right = class.Support, class.Support
	}
	for i, class := range perfect {
		perfect[i].Predicted, perfect[i].Right = class.Support-1, class.Support-1
		weights[i], perfect[i] = class.Support*(1-metric(perfect)), class
	}
	return weights
}

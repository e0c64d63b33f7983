package results

import (
	"github.com/isogloss/isogloss/pkg/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Measure names a row of a summary.
type Measure struct {
	Condition
	Metric string
}

// The metrics of predictions.
const (
	F1           = "f1"
	Accuracy     = "accuracy"
	F1OverChance = "f1-over-chance"
)

// Estimates returns each score that has predictions or segments behind it. Estimates of
// different sources are paired on the units that both have: see stats.Estimate.Minus.
func Estimates(from Source) (map[Measure]stats.Estimate, error) {
	all, f1 := map[Measure]stats.Estimate{}, F1Of(from)
	err := EachPredicted(from, func(c prediction.Cell) {
		all[Measure{c.Key, F1}], all[Measure{c.Key, Accuracy}] = c.Estimate(f1), c.Estimate(stats.Tally.Accuracy)
		all[Measure{c.Key, F1OverChance}] = all[Measure{c.Key, F1}].Minus(stats.Known(c.Mean(prediction.Chance(f1))))
	})
	if err != nil {
		return nil, err
	}
	counted, err := ReadSegments(from)
	for _, s := range counted {
		all[Measure{s.Condition, s.Metric}] = s.Counts.Estimate()
	}
	return all, err
}

// F1Of returns the F1 by which a source's predictions were scored.
func F1Of(from Source) prediction.Metric {
	return prediction.F1(from.declaration(predictions.Name).Average)
}

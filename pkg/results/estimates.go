package results

import (
	"cmp"
	"math"
	"strconv"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Measure names a row of a summary.
type Measure struct {
	Condition
	Metric string
}

// Measure returns what the row measures.
func (r SummaryRow) Measure() Measure { return Measure{r.Condition, r.Metric} }

// Stated returns the row's score with the noise that the row itself states, and whether it
// states any. Of a lopsided interval the longer side counts.
func (r SummaryRow) Stated() (stats.Estimate, bool) {
	const halfWidthInErrors = 1.96
	var noise []stats.Noise
	n := float64(r.N)
	if standardError := max(r.Mean-r.Low, r.High-r.Mean) / halfWidthInErrors; !math.IsNaN(standardError) {
		// An interval of no width, as of a share of 1, only means that the sample is too small to show any.
		if standardError == 0 && n > 0 {
			standardError = 1 / n
		}
		noise = append(noise, stats.Noise{Variance: standardError * standardError, Freedom: math.Inf(1)})
	}
	if !math.IsNaN(r.SD) && n > 1 {
		noise = append(noise, stats.Noise{Variance: r.SD * r.SD / n, Freedom: n - 1})
	}
	if noise == nil {
		return stats.Known(r.Mean, stats.Noise{Variance: math.NaN()}), false
	}
	return stats.Known(r.Mean, noise...), true
}

// MetricTitle returns a metric's name as prose has it.
func MetricTitle(metric string) string {
	return cmp.Or(map[string]string{F1: "F1", "bleu": "BLEU", "chrf": "chrF", "chrf++": "chrF++", "m-acc": "M-Acc",
		"mae": "mean absolute error", "median-km": "median error in km", "mean-km": "mean error in km"}[metric], metric)
}

// The metrics of predictions.
const (
	F1           = prediction.F1Name
	Accuracy     = prediction.AccuracyName
	F1OverChance = "f1-over-chance"
	// ChanceP is the one-sided p-value of the test against chance, before any correction.
	ChanceP = "chance-p"
)

// Estimates returns each score that has predictions or segments behind it. Estimates of
// different sources are paired on the units that both have: see stats.Estimate.Minus.
func Estimates(from Source) (map[Measure]stats.Estimate, error) {
	all := map[Measure]stats.Estimate{}
	err := EachPredicted(from, func(c prediction.Cell) {
		for _, score := range c.Scores() {
			all[Measure{c.Key, score.Metric}] = score.Estimate
		}
		if !c.Target.Numeric() {
			all[Measure{c.Key, F1OverChance}] = all[Measure{c.Key, F1}].Minus(stats.Known(c.Mean(prediction.Chance(prediction.F1(c.Average)))))
		}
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

// Corrected returns the p-values of some differences, with Holm's correction over them as one family.
func Corrected(differences []stats.Estimate) []float64 {
	p := lists.Map(differences, stats.Estimate.P)
	return stats.Holm(p)
}

// DifferenceCells returns what a table for readers shows of a difference: its value, its interval and its corrected p-value.
func DifferenceCells(d stats.Estimate, corrected float64) []any {
	return []any{table.Fixed(d.Value, 3), table.Fixed(d.Low, 3), table.Fixed(d.High, 3), table.Chance(corrected)}
}

// Significant returns the cell of that column for a corrected p-value. It is empty where no test could be made.
func Significant(corrected, level float64) string {
	if math.IsNaN(corrected) {
		return ""
	}
	return strconv.FormatBool(corrected <= level)
}

package diff

import (
	"cmp"
	"math"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	summaryFile = "summary.csv"
	scoresFile  = "scores.csv"
)

// summary returns a cell for each row of summary.csv, with the best evidence that the folder
// has for it. A condition with predictions has one cell, its F1.
func (f folder) summary(options *spec.Node) (cells []*cell, err error) {
	t, err := f.table(summaryFile, "metric", "mean")
	if t == nil || err != nil {
		return nil, err
	}
	predicted, errP := f.predictions(options.At("f1").Text())
	counted, errS := f.segments()
	if err := cmp.Or(errP, errS); err != nil {
		return nil, err
	}
	for _, g := range groupRows(t, t.Index("mean"), Key{Experiment: f.Name}) {
		number := func(column string) float64 { return field(t, g.rows[0], column).Float() }
		c := &cell{Key: g.Key, value: number("mean"), fingerprint: field(t, g.rows[0], "mean").Text}
		condition := Key{Experiment: f.Name, Corpus: g.Corpus, Features: g.Features, Model: g.Model, Classes: g.Classes, Metric: f1}
		if record := predicted[g.Key]; record != nil {
			c.value = table.Fixed(record.Mean(record.metric), 6).Float()
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint()
		} else if predicted[condition] != nil {
			continue
		} else if record := counted.find(g.Key); record != nil {
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint()
		} else {
			c.evidence = newEstimate(number("low"), number("high"), number("sd"), number("n"))
		}
		cells = append(cells, c)
	}
	return cells, nil
}

// estimate is the noise that a summary states for a value.
type estimate []stats.Noise

func newEstimate(low, high, sd, n float64) (e estimate) {
	const widthInErrors = 2 * 1.96
	if standardError := (high - low) / widthInErrors; !math.IsNaN(standardError) {
		// An interval of no width, as of a share of 1, only means that the sample is too small to show any.
		if standardError == 0 && n > 0 {
			standardError = 1 / n
		}
		e = append(e, stats.Noise{Variance: standardError * standardError, Freedom: math.Inf(1)})
	}
	if !math.IsNaN(sd) && n > 1 {
		e = append(e, stats.Noise{Variance: sd * sd / n, Freedom: n - 1})
	}
	return e
}

func (e estimate) against(other evidence, difference float64, _ relation) outcome {
	if e == nil || other.(estimate) == nil {
		return without(untested)
	}
	return test(difference, "intervals", append(e, other.(estimate)...))
}

func test(difference float64, basis string, noise []stats.Noise) outcome {
	low, high, p := stats.Test(difference, noise...)
	return outcome{low, high, p, basis}
}

// fewest keeps a p-value from going below what a sign test on so many units could reach.
func (o outcome) fewest(units int) outcome {
	o.p = max(o.p, min(1, math.Exp2(float64(1-units))))
	return o
}

package prediction

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Metric scores the counts of some predictions.
type Metric func(stats.Tally) float64

// Chance returns what a metric gives when the same predictions are assigned at random.
func Chance(metric Metric) Metric {
	return func(t stats.Tally) float64 { return metric(t.Expected()) }
}

// F1 returns the F1 that a spec calls "macro" or "weighted".
func F1(average string) Metric {
	if average == "weighted" {
		return stats.Tally.WeightedF1
	}
	return stats.Tally.MacroF1
}

// Labels returns the sorted classes that occur in the cell, as truth or as prediction.
func (c Cell) Labels() []string {
	var met token.Index
	for i := range c.Records {
		met.ID(c.Records[i].Label)
		met.ID(c.Records[i].Predicted)
	}
	labels := met.Strings
	if c.Target == design.MultiLabel && labels != nil {
		labels = strings.Split(strings.Join(labels, Separator), Separator)
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// Runs returns the predictions of each seed and sample. A run is scored as a whole, since
// a fold may hold one class only.
func (c Cell) Runs() [][]Record {
	return chunks(c.Records, func(a, b *Record) bool { return a.Seed == b.Seed && a.Sample == b.Sample })
}

// Folds returns a run's predictions fold by fold.
func Folds(run []Record) [][]Record {
	return chunks(run, func(a, b *Record) bool { return a.Fold == b.Fold })
}

func chunks(records []Record, together func(a, b *Record) bool) (chunks [][]Record) {
	start := 0
	for end := 1; end <= len(records); end++ {
		if end == len(records) || !together(&records[start], &records[end]) {
			chunks, start = append(chunks, records[start:end]), end
		}
	}
	return chunks
}

// Tally counts predictions, with the classes in the order of their sorted labels.
func Tally(records []Record, labels []string) stats.Tally {
	tally := make(stats.Tally, len(labels))
	for i := range records {
		records[i].count(tally, labels, 1)
	}
	return tally
}

// classOf returns a label's place among sorted ones, or -1.
func classOf(label string, labels []string) int {
	if len(labels) <= 8 {
		return slices.Index(labels, label)
	} else if class, known := slices.BinarySearch(labels, label); known {
		return class
	}
	return -1
}

// Tallies holds the counts of each run.
type Tallies []stats.Tally

// Tallies counts the cell once for any number of metrics.
func (c Cell) Tallies() (tallies Tallies) {
	labels := c.Labels()
	for _, run := range c.Runs() {
		tallies = append(tallies, Tally(run, labels))
	}
	return tallies
}

// Scores returns the score of each run.
func (t Tallies) Scores(metric Metric) (scores []float64) {
	return lists.Map(t, func(tally stats.Tally) float64 { return metric(tally) })
}

// Mean returns the mean score of the runs.
func (c Cell) Mean(metric Metric) float64 { return stat.Mean(c.Tallies().Scores(metric), nil) }

// Agreement estimates the share of documents that get the same class in two cells, when the
// seed and the sample are the same. It is NaN where they share none.
func Agreement(a, b Cell) stats.Estimate {
	type key struct {
		seed             int64
		sample, document string
	}
	predicted := map[key]string{}
	for _, r := range a.Records {
		predicted[key{r.Seed, r.Sample, r.Document}] = r.Predicted
	}
	var shared Cell
	for _, r := range b.Records {
		if other, ok := predicted[key{r.Seed, r.Sample, r.Document}]; ok {
			r.Label = other
			shared.Records = append(shared.Records, r)
		}
	}
	return shared.Estimate(stats.Tally.Accuracy)
}

// Confusion counts documents by true class (rows) and predicted class (columns).
func Confusion(records []Record, labels []string) [][]float64 {
	confusion := make([][]float64, len(labels))
	for i := range confusion {
		confusion[i] = make([]float64, len(labels))
	}
	for i := range records {
		confusion[classOf(records[i].Label, labels)][classOf(records[i].Predicted, labels)]++
	}
	return confusion
}

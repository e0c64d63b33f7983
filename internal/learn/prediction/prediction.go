// Package prediction holds the record of what a model predicted, for any target, and derives scores,
// agreement, intervals and comparisons from it.
package prediction

import (
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Key names a condition.
type Key struct{ Corpus, Features, Model, Classes string }

// Record is the prediction for one test document.
type Record struct {
	Seed   int64
	Sample string
	Fold   int
	// Document is equal across conditions, translations and runs where its sentences are.
	Document string
	// Unit is what intervals take as independent: the document's group, its text, or itself.
	Unit string
	// Stratum joins the document's levels of the covariates.
	Stratum string
	// Label and Predicted are empty under a numeric target, and Numeric is nil under any other.
	Label, Predicted string
	Numeric          *Numeric
	// Probability is that of the predicted class, calibrated on other units, or 0 if there is none.
	Probability float32
	// Pooled marks a document that this seed alone put together, of the same texts that
	// other seeds' documents are made of.
	Pooled bool
}

// Cell is a condition with all its predictions, in the order of seed, sample and fold.
type Cell struct {
	Key
	Records []Record
	// Under design.MultiLabel, a label, true or predicted, is a list of classes.
	Target design.Target
	// Average is how F1 averages over classes: "weighted", or else macro.
	Average string
	// Stratified says that the corpus has covariates, even if these records ignore them. Files then have the column stratum.
	Stratified bool
	// Given says that the predictions were made elsewhere, so nothing is known of how the model leans.
	Given bool
}

// Score is a metric's estimate, with its value in each run.
type Score struct {
	Metric string
	stats.Estimate
	Runs []float64
}

// The metrics of classes.
const (
	F1Name       = "f1"
	AccuracyName = "accuracy"
)

// Scores returns the metrics of the cell's target. The first is the one that comparisons go by.
func (c Cell) Scores() []Score {
	if c.Target.Numeric() {
		return c.numericScores()
	}
	f1, tallies := F1(c.Average), c.Tallies()
	estimates := c.Estimates(f1, stats.Tally.Accuracy)
	return []Score{{F1Name, estimates[0], tallies.Scores(f1)}, {AccuracyName, estimates[1], tallies.Scores(stats.Tally.Accuracy)}}
}

// Main returns the first metric of some records, such as a fold's. Of classes it takes the sorted labels.
func (c Cell) Main(records []Record, labels []string) float64 {
	if c.Target.Numeric() {
		return metricsOf(c.Target)[0].of(records, make([]float64, len(records)))
	}
	return F1(c.Average)(Tally(records, labels))
}

package crossval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Outcome is a cell with all that its tasks gave.
type Outcome struct {
	*Cell
	Record prediction.Cell
	Runs   []Run
	// Scores holds the target's metrics, and Main the first of them.
	Scores []prediction.Score
	Main   stats.Estimate
	// ChanceP is the p-value of the test that the predictions say something of the target, before any correction.
	ChanceP float64
	// Further holds the rows that a kind adds to the summary.
	Further []results.SummaryRow

	uses *uses
}

// Gatherer derives an experiment's output from its outcomes.
type Gatherer struct {
	results.Output
	Outcomes []*Outcome
	Titles   results.Titles
	options  *Options
}

// Gather reads what the cells' tasks gave.
func (p *Planner) Gather(ctx context.Context) (g *Gatherer, err error) {
	g = &Gatherer{options: p.Options, Titles: p.Titles()}
	g.Warn(p.Warnings...)
	for _, c := range p.Cells {
		o := &Outcome{Cell: c, Record: prediction.Cell{Key: c.Key, Target: c.Target, Average: p.Average, Stratified: c.Corpus.Covariates != nil}}
		o.Record.Given = c.Given() != nil
		if o.Runs, err = task.Values(ctx, c.runs); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		why := " once " + strings.Join(c.Corpus.Covariates, " with ") + " is held constant: no level has two groups or texts of each class"
		if o.Runs[0].Unmatched {
			why = ": " + design.ErrUnmatched.Error()
		}
		o.Runs = slices.DeleteFunc(o.Runs, func(run Run) bool { return len(run.Records) == 0 })
		if len(o.Runs) == 0 {
			g.Find(fmt.Sprintf("In %s, nothing is left to compare of %s%s.", cmp.Or(c.Corpus.Heading(), "this corpus"), g.ClassesOf(o), why))
			g.Warn(g.Findings[len(g.Findings)-1])
			continue
		}
		o.uses, o.Record.Records = meanUses(o.Runs), slices.Clip(o.Runs[0].Records)
		for _, run := range o.Runs[1:] {
			o.Record.Records = append(o.Record.Records, run.Records...)
		}
		o.Scores, o.ChanceP = o.Record.Scores(), o.Record.ChanceP()
		o.Main, g.Outcomes = o.Scores[0].Estimate, append(g.Outcomes, o)
	}
	return g, nil
}

// Summarise returns the summary's row for a metric's values.
func (o *Outcome) Summarise(metric string, values []float64, low, high float64) results.SummaryRow {
	mean, sd := stats.MeanSD(values)
	return results.SummaryRow{Condition: o.Key, Metric: metric, Mean: mean, SD: sd, Low: low, High: high, N: len(values)}
}

// AddRecords adds the predictions, the scores and the summary. They are all that a variant needs, with AddTuning.
func (g *Gatherer) AddRecords() {
	var cells []prediction.Cell
	var scores []results.ScoreRow
	var summary []results.SummaryRow
	for _, o := range g.Outcomes {
		for _, s := range o.Scores {
			summary = append(summary, o.Summarise(s.Metric, s.Runs, s.Low, s.High))
		}
		summary = append(summary, results.OneRun(o.Key, results.ChanceP, o.ChanceP, math.NaN(), math.NaN(), o.Main.Units()))
		cells, scores, summary = append(cells, o.Record), append(scores, o.scoreRows()...), append(summary, o.Further...)
	}
	g.AddPredictions(cells)
	results.Scores.Add(&g.Output, scores)
	results.Summary.Add(&g.Output, summary)
}

func (o *Outcome) scoreRows() (rows []results.ScoreRow) {
	for i, run := range o.Record.Runs() {
		add := func(fold, metric string, value float64) {
			rows = append(rows, results.ScoreRow{Condition: o.Key, Seed: run[0].Seed, Sample: run[0].Sample, Fold: fold, Metric: metric, Value: value})
		}
		if folds := prediction.Folds(run); len(folds) > 1 {
			for _, fold := range folds {
				add(strconv.Itoa(fold[0].Fold), o.Scores[0].Metric, o.Record.Main(fold, o.Classes))
			}
		}
		for _, s := range o.Scores {
			add(results.AllFolds, s.Metric, s.Runs[i])
		}
	}
	return rows
}

// AddCaveats keeps the first seed's warnings and notes, and names unused list entries.
func (g *Gatherer) AddCaveats() {
	const examples = 8
	for _, o := range Widest(g.Outcomes) {
		g.Note(o.Runs[0].Notes...)
	}
	for _, o := range g.Outcomes {
		if g.Warn(o.Runs[0].Warnings...); o.Main.Units() < 2 {
			g.Warn("Some scores have no interval, since they were tested on one group or text.")
		}
		if o.FitAll {
			g.Warn("With `fit: all`, the vocabulary and the weights have seen the test documents.")
		}
	}
	for _, group := range GroupBy(g.Outcomes, func(o *Outcome) [3]string { return [3]string{o.Key.Corpus, o.Set, o.Model.Name} }) {
		if group[0].Model.SelfTrain {
			g.warnOfSelfTraining(group)
		}
	}
	unused := table.New("corpus", "features", "entry")
	for _, group := range GroupBy(g.Outcomes, func(o *Outcome) [2]string { return [2]string{o.Key.Corpus, o.Set} }) {
		o, entries := group[0], group[0].Runs[0].Unused
		for _, entry := range entries {
			unused.Add(o.Key.Corpus, o.Set, entry)
		}
		if entries != nil {
			g.Note(fmt.Sprintf("%d of the %d entries of %s never occur in %s (unused.csv), such as: %s.",
				len(entries), o.Runs[0].ListSize, o.Set, o.Key.Corpus, strings.Join(entries[:min(len(entries), examples)], ", ")))
		}
	}
	if unused.Rows != nil {
		g.AddCSV("unused.csv", unused)
	}
}

// warnOfSelfTraining takes the comparisons of one method on one corpus.
func (g *Gatherer) warnOfSelfTraining(outcomes []*Outcome) {
	fits, adapted, first := 0, 0, outcomes[0]
	for _, o := range outcomes {
		for _, run := range o.Runs {
			fits, adapted = fits+run.Fits, adapted+run.SelfTrained
		}
	}
	if adapted > 0 {
		g.Warn(fmt.Sprintf("The model %s has learned from the test texts, under its own labels and never their true ones. "+
			"Its scores hold for texts that come in such a batch, and not for a single new one.", first.Model.Title()))
	}
	if adapted < fits {
		g.Warn(fmt.Sprintf("In %s, self-training was skipped in %d of %d fits of %s. There one class was predicted about %d times as "+
			"often as another, or more, and it tends to do harm. Those fits' predictions are the plain model's.",
			cmp.Or(first.Corpus.Heading(), "this corpus"), fits-adapted, fits, g.MethodHeading(first), train.MaxSkew))
	}
}

// CorrectedChanceP returns some outcomes' tests against chance, with Holm's correction. One that could not be made gives 1.
func CorrectedChanceP(outcomes []*Outcome) []float64 {
	p := make([]float64, len(outcomes))
	for i, o := range outcomes {
		p[i] = o.ChanceP
		if math.IsNaN(p[i]) {
			p[i] = 1
		}
	}
	return stats.Holm(p)
}

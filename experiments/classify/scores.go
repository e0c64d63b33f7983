package classify

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostShown is how many comparisons fit side by side in a table or a figure.
const mostShown = 7

const intervalMeaning = "The 95% interval says where the score would lie with other groups or texts of the same kinds, for both training and test."

func (o *outcome) chance() float64 { return stat.Mean(o.chances, nil) }

func (g *gatherer) addScoreFiles() {
	var scores []results.ScoreRow
	var summary []results.SummaryRow
	for _, o := range g.all {
		scores, summary = append(scores, g.scoreRows(o)...), append(summary, g.summaryRows(o)...)
	}
	results.Scores.Add(&g.Output, scores)
	results.Summary.Add(&g.Output, summary)
}

func (g *gatherer) scoreRows(o *outcome) (rows []results.ScoreRow) {
	f1 := prediction.F1(g.options.F1)
	for _, run := range o.record.Runs() {
		add := func(fold, metric string, value float64) {
			rows = append(rows, results.ScoreRow{Condition: o.key, Seed: run[0].Seed, Sample: run[0].Sample, Fold: fold, Metric: metric, Value: value})
		}
		if folds := prediction.Folds(run); len(folds) > 1 {
			for _, fold := range folds {
				add(strconv.Itoa(fold[0].Fold), "f1", f1(prediction.Tally(fold, o.classes)))
			}
		}
		tally := prediction.Tally(run, o.classes)
		add(results.AllFolds, "f1", f1(tally))
		add(results.AllFolds, "accuracy", tally.Accuracy())
	}
	return rows
}

func (g *gatherer) summaryRows(o *outcome) (rows []results.SummaryRow) {
	none := math.NaN()
	summarise := func(name string, values []float64, low, high float64) {
		mean, sd := stats.MeanSD(values)
		rows = append(rows, results.SummaryRow{Condition: o.key, Metric: name, Mean: mean, SD: sd, Low: low, High: high, N: len(values)})
	}
	summarise("f1", o.tallies.Scores(prediction.F1(g.options.F1)), o.f1.Low, o.f1.High)
	summarise("accuracy", o.tallies.Scores(stats.Tally.Accuracy), o.accuracy.Low, o.accuracy.High)
	summarise("chance", o.chances, none, none)
	if e := o.byLength; e != nil {
		summarise("length-f1", []float64{e.Value}, e.Low, e.High)
	}
	if o.null != nil {
		low, high := stats.Percentiles(o.null)
		summarise("permuted-f1", o.null, low, high)
		rows = append(rows, results.SummaryRow{Condition: o.key, Metric: "permutation-p", Mean: g.permutationP(o), SD: none, Low: none, High: none, N: len(o.null)})
	}
	return rows
}

// permutationP holds the first seed's score against the same seed's with permuted labels.
func (g *gatherer) permutationP(o *outcome) float64 {
	return stats.PValue(prediction.Cell{Several: o.Several, Records: o.values[0].Records}.Mean(prediction.F1(g.options.F1)), o.null)
}

func (g *gatherer) addScores() error {
	shown := g.main
	if len(groupBy(shown, byClasses)) > mostShown {
		shown = widest(shown)
	}
	var comparisons []string
	for _, group := range groupBy(shown, byClasses) {
		comparisons = append(comparisons, group[0].key.Classes)
	}
	wide := table.New(append([]string{"corpus", "features"}, comparisons...)...)
	figure := chart.Grid{Columns: 1}
	for _, corpus := range groupBy(shown, byCorpus) {
		panel := chart.Dots{Title: corpus[0].heading(), Label: g.options.F1 + " F1", Categories: g.titles.ClassSets(comparisons...), Range: g.scoreRange(shown)}
		for _, method := range groupBy(corpus, byMethod) {
			series := seriesOf(g.methodHeading(method[0]), method, comparisons, byClasses)
			row := []any{method[0].corpus(), g.method(method[0])}
			for _, value := range series.Values {
				row = append(row, table.Fixed(value, 2))
			}
			wide.Add(row...)
			panel.Series = append(panel.Series, series)
			if g.published != nil {
				panel.RingName, panel.Rings = "published", append(panel.Rings, g.publishedScores(method[0], comparisons))
			}
		}
		panel.Baseline = g.chanceOfEach(corpus, comparisons)
		figure.Panels = append(figure.Panels, panel)
	}
	var cells []results.Cell
	for _, o := range g.main {
		cells = append(cells, results.Cell{Corpus: o.key.Corpus, Row: g.method(o), Column: o.key.Classes, Value: o.f1.Value})
	}
	g.AddTable("scores", g.measured()+".", wide, cells...)
	g.addIntervals()
	if !g.shows("scores") {
		return nil
	}
	caption := g.measured() + ". " + intervalMeaning
	if g.published != nil {
		caption += " Rings are the published values."
	}
	return g.AddFigure("scores", caption, figure)
}

func (g *gatherer) measured() string {
	return fmt.Sprintf("Mean %s F1 at telling the classes apart, %s", g.options.F1, g.tested())
}

// publishedScores returns the paper's value of an outcome's corpus and method in each comparison, or NaN.
func (g *gatherer) publishedScores(o *outcome, comparisons []string) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(comparisons))
	for _, cell := range g.published {
		if i := slices.Index(comparisons, cell.Column); i >= 0 && cell.Corpus == o.key.Corpus && cell.Row == g.method(o) {
			values[i] = cell.Value
		}
	}
	return values
}

// chanceOfEach gives each comparison a chance line of its own.
func (g *gatherer) chanceOfEach(outcomes []*outcome, comparisons []string) chart.Series {
	series := chart.Series{Name: "chance", Values: slices.Repeat([]float64{math.NaN()}, len(comparisons))}
	for _, group := range groupBy(outcomes, byClasses) {
		series.Values[slices.Index(comparisons, group[0].key.Classes)] = g.chanceLines(group)[0].Value
	}
	return series
}

// seriesOf places outcomes on a chart's categories.
func seriesOf(name string, outcomes []*outcome, categories []string, category func(*outcome) string) chart.Series {
	missing := func() []float64 { return slices.Repeat([]float64{math.NaN()}, len(categories)) }
	series := chart.Series{Name: name, Values: missing(), Low: missing(), High: missing()}
	for _, o := range outcomes {
		i := slices.Index(categories, category(o))
		series.Values[i] = o.f1.Value
		series.Low[i], series.High[i] = o.f1.Low, o.f1.High
	}
	return series
}

func (g *gatherer) scoreRange(outcomes []*outcome) chart.Range {
	lowest := 1.0
	for _, o := range outcomes {
		lowest = min(lowest, o.f1.Value, o.chance())
		if o.f1.Low < lowest {
			lowest = o.f1.Low
		}
	}
	for _, cell := range g.published {
		lowest = min(lowest, cell.Value)
	}
	return chart.Range{Min: max(0, lowest-0.03), Max: 1} // keeps chance off the axis
}

func (g *gatherer) chanceLines(outcomes []*outcome) (lines []chart.Reference) {
	for _, group := range groupBy(outcomes, func(o *outcome) int { return len(o.classes) }) {
		highest := 0.0 // models that share their predictions out unevenly have lower ones
		for _, o := range group {
			highest = max(highest, o.chance())
		}
		lines = append(lines, chart.Reference{Label: fmt.Sprintf("chance, %d classes", len(group[0].classes)), Value: highest})
	}
	return lines
}

func (g *gatherer) addIntervals() {
	t := table.New("corpus", "features", "classes", "F1", "low", "high", "sd", "chance")
	caption := g.measured() + ". sd is across seeds or samples, and chance is the F1 of guessing each class as often as the model does. " + intervalMeaning
	byLength := slices.ContainsFunc(g.main, func(o *outcome) bool { return o.byLength != nil })
	if byLength {
		t.Columns = append(t.Columns, "length alone")
		caption += " The F1 of length alone is given where it beats chance."
	}
	if g.options.Permutations > 0 {
		t.Columns = append(t.Columns, "p")
		caption += fmt.Sprintf(" p is from %d runs with permuted labels.", g.options.Permutations)
	}
	for _, o := range g.main {
		low, high := o.f1.Low, o.f1.High
		_, sd := stats.MeanSD(o.tallies.Scores(prediction.F1(g.options.F1)))
		row := []any{o.corpus(), g.method(o), o.key.Classes}
		for _, value := range []float64{o.f1.Value, low, high, sd, o.chance()} {
			row = append(row, table.Fixed(value, 3))
		}
		if o.byLength != nil {
			row = append(row, table.Fixed(o.byLength.Value, 3))
		} else if byLength {
			row = append(row, nil)
		}
		if o.null != nil {
			row = append(row, table.Chance(g.permutationP(o)))
		}
		t.Add(row...)
	}
	g.AddTable("intervals", caption, t)
}

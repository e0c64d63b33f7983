package classify

import (
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

func (g *gatherer) addScores() error {
	shown := g.Outcomes
	if len(crossval.GroupBy(shown, crossval.ByClasses)) > crossval.MostShown {
		shown = crossval.Widest(shown)
	}
	var comparisons []string
	for _, group := range crossval.GroupBy(shown, crossval.ByClasses) {
		comparisons = append(comparisons, group[0].Key.Classes)
	}
	wide := table.New(append([]string{"corpus", "features"}, comparisons...)...)
	figure := chart.Grid{Columns: 1}
	for _, corpus := range crossval.GroupBy(shown, crossval.ByCorpus) {
		panel := chart.Dots{Title: corpus[0].Heading(), Label: g.options.F1 + " F1", Categories: g.Titles.ClassSets(comparisons...), Range: g.scoreRange(shown)}
		for _, method := range crossval.GroupBy(corpus, crossval.ByMethod) {
			series := seriesOf(g.MethodHeading(method[0]), method, comparisons, crossval.ByClasses)
			row := []any{method[0].CorpusName(), g.Method(method[0])}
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
	for _, o := range g.Outcomes {
		cells = append(cells, results.Cell{Corpus: o.Key.Corpus, Row: g.Method(o), Column: o.Key.Classes, Value: o.Main.Value})
	}
	g.AddTable("scores", g.measured()+".", wide, cells...)
	g.addIntervals()
	if !g.shows("scores") {
		return nil
	}
	caption := g.measured() + ". " + crossval.IntervalMeaning
	if g.published != nil {
		caption += " Rings are the published values."
	}
	return g.AddFigure("scores", caption, figure)
}

func (g *gatherer) measured() string {
	return fmt.Sprintf("Mean %s F1 at telling the classes apart, %s", g.options.F1, g.Tested())
}

// publishedScores returns the paper's value of an outcome's corpus and method in each comparison, or NaN.
func (g *gatherer) publishedScores(o *outcome, comparisons []string) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(comparisons))
	for _, cell := range g.published {
		if i := slices.Index(comparisons, cell.Column); i >= 0 && cell.Corpus == o.Key.Corpus && cell.Row == g.Method(o) {
			values[i] = cell.Value
		}
	}
	return values
}

// chanceOfEach gives each comparison a chance line of its own.
func (g *gatherer) chanceOfEach(outcomes []*outcome, comparisons []string) chart.Series {
	series := chart.Series{Name: "chance", Values: slices.Repeat([]float64{math.NaN()}, len(comparisons))}
	for _, group := range crossval.GroupBy(outcomes, crossval.ByClasses) {
		series.Values[slices.Index(comparisons, group[0].Key.Classes)] = g.chanceLines(group)[0].Value
	}
	return series
}

// seriesOf places outcomes on a chart's categories.
func seriesOf(name string, outcomes []*outcome, categories []string, category func(*outcome) string) chart.Series {
	missing := func() []float64 { return slices.Repeat([]float64{math.NaN()}, len(categories)) }
	series := chart.Series{Name: name, Values: missing(), Low: missing(), High: missing()}
	for _, o := range outcomes {
		i := slices.Index(categories, category(o))
		series.Values[i] = o.Main.Value
		series.Low[i], series.High[i] = o.Main.Low, o.Main.High
	}
	return series
}

func (g *gatherer) scoreRange(outcomes []*outcome) chart.Range {
	lowest := 1.0
	for _, o := range outcomes {
		lowest = min(lowest, o.Main.Value, g.chance(o))
		if o.Main.Low < lowest {
			lowest = o.Main.Low
		}
	}
	for _, cell := range g.published {
		lowest = min(lowest, cell.Value)
	}
	return chart.Range{Min: max(0, lowest-0.03), Max: 1} // keeps chance off the axis
}

func (g *gatherer) chanceLines(outcomes []*outcome) (lines []chart.Reference) {
	for _, group := range crossval.GroupBy(outcomes, func(o *outcome) int { return len(o.Classes) }) {
		highest := 0.0 // models that share their predictions out unevenly have lower ones
		for _, o := range group {
			highest = max(highest, g.chance(o))
		}
		lines = append(lines, chart.Reference{Label: fmt.Sprintf("chance, %d classes", len(group[0].Classes)), Value: highest})
	}
	return lines
}

func (g *gatherer) addIntervals() {
	t := table.New("corpus", "features", "classes", "F1", "low", "high", "sd", "chance", "chance-p")
	caption := g.measured() + ". sd is across seeds or samples, and chance is the F1 of guessing each class as often as the model does. " +
		"chance-p tests that the classes differ, before any correction. " + crossval.IntervalMeaning
	byLength := slices.ContainsFunc(g.Outcomes, func(o *outcome) bool { return g.controls[o].byLength != nil })
	if byLength {
		t.Columns = append(t.Columns, "length alone")
		caption += " The F1 of length alone is given where it beats chance."
	}
	if g.options.Permutations > 0 {
		t.Columns = append(t.Columns, "p")
		caption += fmt.Sprintf(" p is from %d runs with permuted labels.", g.options.Permutations)
	}
	for _, o := range g.Outcomes {
		low, high := o.Main.Low, o.Main.High
		_, sd := stats.MeanSD(o.Scores[0].Runs)
		row := []any{o.CorpusName(), g.Method(o), o.Key.Classes}
		for _, value := range []float64{o.Main.Value, low, high, sd, g.chance(o)} {
			row = append(row, table.Fixed(value, 3))
		}
		row = append(row, table.Chance(o.ChanceP))
		if g.controls[o].byLength != nil {
			row = append(row, table.Fixed(g.controls[o].byLength.Value, 3))
		} else if byLength {
			row = append(row, nil)
		}
		if g.controls[o].null != nil {
			row = append(row, table.Chance(g.permutationP(o)))
		}
		t.Add(row...)
	}
	g.AddTable("intervals", caption, t)
}

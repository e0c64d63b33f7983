package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostPanels keeps the figure legible. The tables have every score.
const mostPanels = 12

// mark is a score in a figure of scores by a setting.
type mark struct {
	Panel, Series, Setting string
	Value, Low, High       float64
}

// addFigure draws the first key along the axis, and the models and the other keys overlaid.
func (g *gatherer) addFigure(shown []score) error {
	marks := make([]mark, len(shown))
	for i, s := range shown {
		panel := g.Titles.Name(results.Condition{Corpus: s.varied.Corpus, Features: s.varied.Features, Classes: s.varied.Classes})
		marks[i] = mark{panel, join(append([]string{s.varied.Model}, g.settings(s.point)[1:]...)...),
			g.Points[s.point].Values[0], s.Mean, s.Low, s.High}
	}
	metric := results.MetricTitle(shown[0].Metric)
	caption := "The " + metric + " by " + g.Keys[0] + intervalMeaning
	if panels := len(lists.Distinct(marks, func(m mark) string { return m.Panel })); panels > mostPanels {
		caption += fmt.Sprintf(" These are the first %d of %d panels; the table has all.", mostPanels, panels)
	}
	return g.AddFigure("sweep", caption, figureOf(marks, g.name(0), metric, nil))
}

// figureOf draws scores by a setting: as lines where its values are numbers of like size, and
// else as dots.
func figureOf(marks []mark, setting, metric string, references []chart.Reference) chart.Chart {
	var figure chart.Grid
	titles, panels := lists.Group(marks, func(m mark) string { return m.Panel })
	for i, title := range titles[:min(len(titles), mostPanels)] {
		own := panels[i]
		values := lists.Distinct(own, func(m mark) string { return m.Setting })
		x := onAxis(values)
		lines := chart.Lines{Title: title, XLabel: setting, YLabel: metric, References: references}
		dots := chart.Dots{Title: join(title, "by "+setting), Label: metric, Categories: values, References: references, Horizontal: len(values) > 6 || !numeric(values)}
		for _, name := range lists.Distinct(own, func(m mark) string { return m.Series }) {
			s := seriesOf(own, name, values)
			dots.Series, lines.Lines = append(dots.Series, s), append(lines.Lines, chart.Line{Name: name, X: x, Y: s.Values, Low: s.Low, High: s.High})
		}
		if x != nil {
			figure.Panels = append(figure.Panels, lines)
		} else {
			figure.Panels = append(figure.Panels, dots)
		}
	}
	return figure
}

func number(value string) float64 { return table.Cell{Text: value}.Float() }

func numeric(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !table.Fixed(number(value), 0).Number })
}

// onAxis sorts numbers and returns them, unless an even axis would crowd them at one end.
func onAxis(values []string) (x []float64) {
	if len(values) < 2 || !numeric(values) {
		return nil
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	x = lists.Map(values, number)
	if x[1]-x[0] < (x[len(x)-1]-x[0])/float64(8*len(x)) {
		return nil
	}
	return x
}

func seriesOf(marks []mark, name string, values []string) chart.Series {
	missing := func() []float64 { return slices.Repeat([]float64{math.NaN()}, len(values)) }
	series := chart.Series{Name: name, Values: missing(), Low: missing(), High: missing()}
	for _, m := range marks {
		if i := slices.Index(values, m.Setting); m.Series == name {
			series.Values[i], series.Low[i], series.High[i] = m.Value, m.Low, m.High
		}
	}
	return series
}

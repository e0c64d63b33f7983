package compare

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

const alpha = 0.05

func (c *comparison) show(output results.Output, pairs []pair) (results.Output, error) {
	a, b, metric := c.Experiments[0], c.Experiments[1], results.MetricTitle(pairs[0].scores[0].Metric)
	file := table.New("corpus", "features", "model", "classes", "metric", "first", "second", "difference", "low", "high", "p", "p_corrected")
	shown := table.New("corpus", "of", a, b, "change", "low", "high", "p, corrected")
	common := shared(pairs)
	for _, p := range pairs {
		d := p.change
		file.Add(p.Corpus, p.Features, p.Model, p.Classes, p.scores[0].Metric, p.scores[0].Mean, p.scores[1].Mean, d.Value, d.Low, d.High, d.P(), p.corrected)
		row := []any{p.Corpus, c.rowName(p, common), table.Fixed(p.scores[0].Mean, 3), table.Fixed(p.scores[1].Mean, 3)}
		shown.Add(append(row, results.DifferenceCells(d, p.corrected)...)...)
	}
	output.AddDerived("changes.csv", file, results.Columns{Keys: results.Keyed("metric"), Value: "difference", Interval: results.LowHigh, P: "p"})
	output.Find(c.finding(metric, pairs))
	subject := fmt.Sprintf("%s in the experiments %s and %s", metric, a, b)
	if name := c.Titles.Name(common); name != "" {
		subject += " (" + name + ")"
	}
	output.AddTable("changes", subject+". The change is the second less the first, with its 95% interval, paired on any test units that "+
		"both have. p has Holm's correction over all rows.", shown)
	err := output.AddFigure("changes", subject+", each with its 95% interval for other data of the same kind.", c.figure(metric, pairs, common))
	return output, err
}

func (c *comparison) rowName(p pair, common results.Condition) string {
	return cmp.Or(c.Titles.Name(without(p.Condition, common)), p.Features)
}

// figure has a panel for each corpus, all on one scale.
func (c *comparison) figure(metric string, pairs []pair, common results.Condition) chart.Chart {
	var corpora []string
	panels, scale := map[string]*chart.Dots{}, chart.Range{Min: math.Inf(1), Max: math.Inf(-1)}
	for _, p := range pairs {
		if panels[p.Corpus] == nil {
			corpora, panels[p.Corpus] = append(corpora, p.Corpus), &chart.Dots{Title: c.Titles.Of("corpus", p.Corpus), Label: metric, Horizontal: true,
				Series: []chart.Series{{Name: c.Experiments[0]}, {Name: c.Experiments[1]}}}
		}
		panel := panels[p.Corpus]
		panel.Categories, panel.Baseline.Values = append(panel.Categories, c.rowName(p, common)), append(panel.Baseline.Values, p.chance)
		if !math.IsNaN(p.chance) {
			panel.Baseline.Name = "chance"
		}
		for side, s := range p.scores {
			series := &panel.Series[side]
			series.Values, series.Low, series.High = append(series.Values, s.Mean), append(series.Low, s.Low), append(series.High, s.High)
			for _, value := range slices.DeleteFunc([]float64{s.Mean, s.Low, s.High, p.chance}, math.IsNaN) {
				scale = chart.Range{Min: min(scale.Min, value), Max: max(scale.Max, value)}
			}
		}
	}
	grid, room := chart.Grid{Columns: 1}, (scale.Max-scale.Min)/30
	for _, corpus := range corpora {
		panels[corpus].Range = chart.Range{Min: scale.Min - room, Max: scale.Max + room}
		grid.Panels = append(grid.Panels, *panels[corpus])
	}
	return grid
}

// shared returns what all pairs have in common, the corpus aside.
func shared(pairs []pair) results.Condition {
	common := pairs[0].Condition
	for _, p := range pairs {
		common = without(common, without(common, p.Condition))
	}
	return without(common, results.Condition{})
}

// without blanks a condition's corpus, and the parts that another has too.
func without(c, other results.Condition) results.Condition {
	own := func(part, others string) string {
		if part == others {
			return ""
		}
		return part
	}
	return results.Condition{Features: own(c.Features, other.Features), Model: own(c.Model, other.Model), Classes: own(c.Classes, other.Classes)}
}

func (c *comparison) finding(metric string, pairs []pair) string {
	changes := lists.Map(pairs, func(p pair) float64 { return p.change.Value })
	lower := lists.Count(changes, func(change float64) bool { return change < 0 })
	higher := lists.Count(changes, func(change float64) bool { return change > 0 })
	significant := lists.Count(pairs, func(p pair) bool { return p.corrected <= alpha })
	way := "lower"
	if higher > lower {
		way = "higher"
	}
	return fmt.Sprintf("%s is %s in %s than in %s in %d of %d comparisons, and the changes run from %+.2f to %+.2f. "+
		"Changes that are significant by themselves, after Holm's correction: %d.",
		metric, way, c.Experiments[1], c.Experiments[0], max(lower, higher), len(pairs), slices.Min(changes), slices.Max(changes), significant)
}

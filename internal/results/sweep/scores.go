package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	alpha           = 0.05
	intervalMeaning = ", with its 95% interval for other data of the same kind."
)

// score is a row of a point's summary.
type score struct {
	results.SummaryRow
	point int
	// varied is the condition without what is one within every point, so that points which
	// name their one model differently can still be compared.
	varied results.Condition
}

func fieldsOf(c *results.Condition) []*string {
	return []*string{&c.Corpus, &c.Features, &c.Model, &c.Classes}
}

func (g *gatherer) scores() (all []score) {
	var varies [4]bool
	for point, rows := range g.summaries {
		for _, row := range rows {
			all = append(all, score{row, point, row.Condition})
			for i, field := range fieldsOf(&row.Condition) {
				varies[i] = varies[i] || *field != *fieldsOf(&rows[0].Condition)[i]
			}
		}
	}
	for at := range all {
		for i, field := range fieldsOf(&all[at].varied) {
			if !varies[i] {
				*field = ""
			}
		}
	}
	return all
}

// shown returns the scores for readers: the first metric, on the comparisons of the most classes. Covariates
// may leave a feature set fewer of those than its variant without them has.
func (g *gatherer) shown() []score {
	all, widest := g.scores(), map[[2]any]int{}
	for _, s := range all {
		at := [2]any{s.point, s.Features}
		widest[at] = max(widest[at], g.Titles.Compared(s.Classes))
	}
	return slices.DeleteFunc(all, func(s score) bool {
		return s.Metric != g.summaries[s.point][0].Metric || g.Titles.Compared(s.Classes) < widest[[2]any{s.point, s.Features}]
	})
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func (g *gatherer) addScores(shown []score) {
	t := table.New()
	for key := range g.Keys {
		t.Columns = append(t.Columns, g.name(key))
	}
	t.Columns = append(t.Columns, "of", shown[0].Metric, "low", "high")
	for _, s := range shown {
		t.Rows = append(t.Rows, append(g.cells(s.point), table.Cell{Text: g.Titles.Name(s.Condition)}, table.Fixed(s.Mean, 3), table.Fixed(s.Low, 3), table.Fixed(s.High, 3)))
	}
	g.AddTable("sweep", "The "+results.MetricTitle(shown[0].Metric)+" at each point of the sweep"+intervalMeaning, t)
	byMean := func(a, b score) int { return cmp.Compare(a.Mean, b.Mean) }
	g.Find(fmt.Sprintf("Over the sweep, the %s runs from %s to %s. The best is flattered by having been picked.",
		results.MetricTitle(shown[0].Metric), g.tell(slices.MinFunc(shown, byMean)), g.tell(slices.MaxFunc(shown, byMean))))
}

func (g *gatherer) tell(s score) string {
	return fmt.Sprintf("%.2f (%s)", s.Mean, join(g.Label(s.point), g.Titles.Name(s.varied)))
}

// contrast is one point's score less an earlier point's.
type contrast struct {
	first, second score
	difference    stats.Estimate
	corrected     float64
}

// contrasts tests each step of the grid. The steps of one condition and metric are a family.
func (g *gatherer) contrasts(outputs []results.Output) (all []contrast, err error) {
	estimates, scores := make([]map[results.Measure]stats.Estimate, len(outputs)), make([][]score, len(outputs))
	for _, s := range g.scores() {
		if estimates[s.point] == nil {
			if estimates[s.point], err = results.Estimates(&outputs[s.point]); err != nil {
				return nil, err
			}
		}
		if _, known := estimates[s.point][s.Measure()]; known {
			scores[s.point] = append(scores[s.point], s)
		}
	}
	families := map[results.Measure][]int{}
	for step := range g.Steps() {
		for _, a := range scores[step.To] {
			if at := slices.IndexFunc(scores[step.From], func(b score) bool { return a.varied == b.varied && a.Metric == b.Metric }); at >= 0 {
				b, family := scores[step.From][at], results.Measure{Condition: a.varied, Metric: a.Metric}
				families[family] = append(families[family], len(all))
				all = append(all, contrast{a, b, estimates[a.point][a.Measure()].Minus(estimates[b.point][b.Measure()]), math.NaN()})
			}
		}
	}
	for _, family := range families {
		differences := lists.Map(family, func(at int) stats.Estimate { return all[at].difference })
		for i, corrected := range results.Corrected(differences) {
			all[family[i]].corrected = corrected
		}
	}
	return all, nil
}

func (g *gatherer) addComparisons(outputs []results.Output, shown []score) error {
	all, err := g.contrasts(outputs)
	if all == nil {
		return err
	}
	file := table.New("point", "other_point", "corpus", "features", "model", "classes", "metric", "difference", "low", "high", "p", "p_corrected")
	t := table.New("first", "second", "of", "difference", "low", "high", "p, corrected")
	significant := 0
	for _, c := range all {
		s, d := c.first, c.difference
		file.Add(g.Label(s.point), g.Label(c.second.point), s.Corpus, s.Features, s.Model, s.Classes, s.Metric, d.Value, d.Low, d.High, d.P(), c.corrected)
		if slices.ContainsFunc(shown, func(other score) bool { return other.point == s.point && other.Measure() == s.Measure() }) {
			names := []any{g.Label(s.point), g.Label(c.second.point), g.Titles.Name(s.Condition)}
			t.Add(append(names, results.DifferenceCells(d, c.corrected)...)...)
			if c.corrected <= alpha {
				significant++
			}
		}
	}
	g.Find(fmt.Sprintf("Significant differences between points that differ in one key, after the correction: %d of %d.", significant, len(t.Rows)))
	g.AddDerived("sweep-comparisons.csv", file, results.Columns{Keys: file.Columns[:7], Value: "difference", Interval: results.LowHigh, P: "p",
		Phrases: map[string]string{"point": "of %s", "other_point": "less %s"}})
	g.AddTable("sweep-comparisons", "The first point's "+results.MetricTitle(shown[0].Metric)+" less the second's, with its 95% interval, for points that differ in one key. "+
		"They are paired on test units, and p is corrected for all such steps of one condition.", t)
	return nil
}

package attribute

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
)

const noneOfThese = "none of these"

func shortNames(ids []string) []string {
	return corpus.ShortNames(lists.Map(ids, func(id string) corpus.Text { return corpus.Text{ID: id} }))
}

func (f findings) drawRolls(output *results.Output) error {
	ids := lists.Map(f.Rolls, func(r roll) string { return r.Text })
	for i, name := range shortNames(ids) {
		r := f.Rolls[i]
		ribbon := r.ribbon(f.Classes)
		ribbon.Title = fmt.Sprintf("%s, against %s, %s", name, f.Title, f.Model)
		caption := fmt.Sprintf("Each class's probability along %s (%s), in windows of %d words that move by %d. The strip names the author of each stretch, "+
			"and a dashed line marks a change.", name, f.Title, r.Window, r.Step)
		if err := output.AddFigure(results.Slug("rolling", f.Corpus, f.Set, f.Model, name), caption, ribbon); err != nil {
			return err
		}
	}
	return nil
}

// leaders returns the classes that have a stretch, and then some that win windows.
func (r roll) leaders(classes []string) (leaders []int) {
	const mostColoured = 6
	weights := make([]float64, len(classes))
	for _, shares := range r.Probabilities {
		weights[floats.MaxIdx(shares)]++
	}
	for _, s := range r.Stretches {
		if class := slices.Index(classes, s.Label); class >= 0 {
			weights[class] += float64(s.To-s.From) + mostWindows
		}
	}
	for rank, class := range ranking(weights) {
		if weights[class] > mostWindows || rank < mostColoured && (weights[class] > 0 || len(classes) <= mostColoured) {
			leaders = append(leaders, class)
		}
	}
	slices.Sort(leaders)
	return leaders
}

func (r roll) ribbon(classes []string) chart.Ribbon {
	c := chart.Ribbon{XLabel: "word", YLabel: "probability", Rest: "other classes", Classes: classes}
	if !r.Calibrated {
		c.YLabel = "weight (no probability)"
	}
	for i := range r.Probabilities {
		c.X = append(c.X, float64(i*r.Step+r.Window/2))
	}
	for _, class := range r.leaders(classes) {
		values := lists.Map(r.Probabilities, func(shares []float64) float64 { return shares[class] })
		c.Series = append(c.Series, chart.Series{Name: classes[class], Values: values})
	}
	if len(c.Series) == len(classes) {
		c.Rest = ""
	}
	for _, s := range r.Stretches {
		c.Stretches = append(c.Stretches, chart.Stretch{From: float64(s.From), To: float64(s.To), Name: cmp.Or(s.Label, noneOfThese)})
	}
	return c
}

// drawImpostors has a row for each text or for each class, whichever are more.
func (f findings) drawImpostors(output *results.Output) error {
	const mostColumns = 40
	l := f.Impostors
	c := chart.HeatMap{Title: "Impostors in " + f.Title, Rows: shortNames(l.Texts), Columns: f.Classes, Values: l.Scores,
		Decimals: 2, Range: chart.Range{Max: 1}}
	if len(l.Texts) < len(f.Classes) {
		c.Rows, c.Columns, c.Values = c.Columns, c.Rows, make([][]float64, len(f.Classes))
		for _, scores := range l.Scores {
			for class, score := range scores {
				c.Values[class] = append(c.Values[class], score)
			}
		}
	}
	if len(l.Texts) == 0 || len(c.Columns) > mostColumns {
		return nil
	}
	return output.AddFigure(results.Slug("impostors", f.Corpus, f.Set), "General impostors ("+f.Title+"): the share of rounds in which a candidate's text "+
		"is nearer than any of a random half of the others, on a random half of the features. It is no probability: "+
		"where the true author is absent and the impostors are few, the nearest candidate scores high too.", c)
}

package classify

import (
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/chart"
)

// addCurves plots F1 against each setting that the spec varies.
func (g *gatherer) addCurves() error {
	points := slices.DeleteFunc(slices.Clone(g.all), func(o *outcome) bool { return o.variant.Curve == "" })
	if len(points) == 0 {
		return nil
	}
	slices.SortStableFunc(points, func(a, b *outcome) int { return a.variant.X - b.variant.X })
	file := keyed("curve", "x", "mean", "low", "high")
	for _, curve := range groupBy(points, func(o *outcome) string { return o.variant.Curve }) {
		name := curve[0].variant.Curve
		for _, o := range curve {
			low, high := o.f1.Low, o.f1.High
			file.Add(o.key.Corpus, o.set, o.key.Model, o.key.Classes, name, o.variant.X, o.f1.Value, low, high)
		}
		axis := map[string]string{"tokens": "tokens in a document", "documents": "training documents in a class, at most", "top": "number of features"}[name]
		caption := "F1 on " + g.classesOf(widest(curve)[0]) + " by the " + axis + ". " + intervalMeaning
		if err := g.AddFigure("curve-"+name, caption, g.curveChart(widest(curve), axis)); err != nil {
			return err
		}
	}
	g.AddCSV("curves.csv", file)
	return nil
}

func (g *gatherer) curveChart(points []*outcome, axis string) chart.Chart {
	marks := make([]sweep.Mark, len(points))
	for i, o := range points {
		marks[i] = sweep.Mark{Panel: g.methodHeading(o), Series: o.heading(), Setting: strconv.Itoa(o.variant.X), Value: o.f1.Value, Low: o.f1.Low, High: o.f1.High}
	}
	return sweep.Figure(marks, axis, g.options.F1+" F1", g.chanceLines(points))
}

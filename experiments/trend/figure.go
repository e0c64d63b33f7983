package trend

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	mostPanels      = 24
	panelsDirection = 3
	// Past mostPoints, neighbours share a point. Past mostColours, the strata share a colour.
	mostPoints, mostColours = 300, 5
)

// panel is one feature along the number.
type panel struct {
	Title  string
	Curve  chart.Line
	Points []chart.Points
	// Feature is the name, and Pooled the number of units in a point.
	Feature string
	Pooled  int
}

// strongest returns so many of the rising trends, and then as many of the falling ones.
func strongest(trends []trend, count int, keep func(*trend) bool) []*trend {
	var rising, falling []*trend
	for i := range trends {
		switch t := &trends[i]; {
		case !keep(t):
		case t.Change > 0 && len(rising) < count:
			rising = append(rising, t)
		case t.Change < 0 && len(falling) < count:
			falling = append(falling, t)
		}
	}
	return append(rising, falling...)
}

func (s *survey) addPanels(x *sample, f *findings) {
	if !x.Testable() {
		return
	}
	drawn := strongest(f.Trends, panelsDirection, func(t *trend) bool { return t.Q <= s.FDR })
	if drawn == nil {
		drawn = strongest(f.Trends, panelsDirection, func(*trend) bool { return true })
	}
	if s.Plot != nil {
		drawn = s.named(f)
	}
	const pointsOfPooled = mostPoints / 3
	pooled := 1
	if len(x.observations) > mostPoints {
		pooled = (len(x.observations) + pointsOfPooled - 1) / pointsOfPooled
	}
	strata := x.coloured()
	for i, curve := range x.smooth(drawn, f.Base) {
		t := drawn[i]
		f.Panels = append(f.Panels, panel{Title: t.Name + ": " + s.verdict(t), Curve: curve, Points: x.points(t, strata, pooled, f.Base),
			Feature: t.Name, Pooled: pooled})
	}
}

func (s *survey) named(f *findings) (named []*trend) {
	for _, name := range s.Plot {
		at := slices.IndexFunc(f.Trends, func(t trend) bool { return t.Name == name })
		if at < 0 {
			at = slices.IndexFunc(f.Trends, func(t trend) bool { return t.Name == s.Extractor.Tokenizer().Fold(name) })
		}
		if at >= 0 {
			named = append(named, &f.Trends[at])
			continue
		}
		f.Warnings = append(f.Warnings, fmt.Sprintf("“%s” is not drawn for %s in %s, since it is not among the %d features; raise the set's `top`, or give it a `lexicon`.",
			name, s.Set, f.Corpus, len(f.Trends)))
	}
	return named
}

func (s *survey) verdict(t *trend) string {
	if t.Q <= s.FDR {
		return t.shape()
	}
	return "not significant"
}

func (t *trend) shape() string {
	shape := "rises"
	if t.Change < 0 {
		shape = "falls"
	}
	if !math.IsNaN(t.Step) {
		shape += " in a step at " + number(t.Step)
	}
	return shape
}

// coloured returns the observations of each stratum, if those are few enough to have a colour.
func (x *sample) coloured() map[string][]int {
	strata := map[string][]int{}
	for i := range x.observations {
		name := x.observations[i].Stratum
		strata[name] = append(strata[name], i)
	}
	if len(strata) > mostColours {
		return map[string][]int{"": matrix.Range(len(x.observations))}
	}
	return strata
}

// points gives a feature's rates in each stratum, with so many neighbours in a point.
func (x *sample) points(t *trend, strata map[string][]int, pooled int, base float64) (points []chart.Points) {
	counts := make([]float64, len(x.observations))
	x.Visit(t.column, t.Damping, func(at int, count, _ float64) { counts[at] = count })
	for _, name := range slices.Sorted(maps.Keys(strata)) {
		own := chart.Points{Name: name}
		for neighbours := range slices.Chunk(strata[name], pooled) {
			var sum keyness.Observation
			count := 0.0
			for _, i := range neighbours {
				sum.X, sum.Size, count = sum.X+x.observations[i].X, sum.Size+x.observations[i].Size, count+counts[i]
			}
			own.X, own.Y = append(own.X, sum.X/float64(len(neighbours))), append(own.Y, base*count/sum.Size)
		}
		points = append(points, own)
	}
	return points
}

func (f findings) addFigure(output *results.Output, curves *table.Table) error {
	if f.Panels == nil {
		return nil
	}
	grid := chart.Grid{Title: f.Heading + f.Covariates.Held(), Columns: 3}
	if len(f.Panels) == 4 {
		grid.Columns = 2
	}
	for _, p := range f.Panels {
		lines := chart.Lines{Title: p.Title, XLabel: f.Number, YLabel: f.per(), Lines: []chart.Line{p.Curve}, Points: p.Points}
		grid.Panels = append(grid.Panels, lines)
		for i, at := range p.Curve.X {
			curves.Add(f.Corpus, f.Set, p.Feature, at, p.Curve.Y[i], p.Curve.Low[i], p.Curve.High[i])
		}
	}
	point := "A point is a text, or all that a group has of one " + f.Number
	if f.Panels[0].Pooled > 1 {
		point = fmt.Sprintf("A point pools %d neighbouring texts or groups", f.Panels[0].Pooled)
	}
	caption := fmt.Sprintf("%s by %s. %s. The line is a local regression with its pointwise 95%% confidence band%s.",
		f.Heading, f.Number, point, f.Covariates.Held())
	return output.AddFigure("trends-"+results.Slug(f.Corpus, f.Set), caption, grid)
}

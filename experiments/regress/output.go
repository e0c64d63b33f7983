package regress

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// outcome names the scores of a number.
type outcome struct {
	*crossval.Outcome
	baseline, r stats.Estimate
	// p is the test against chance. It is NaN where there is nothing to compare.
	p float64
}

type gatherer struct {
	*crossval.Gatherer
	// corpora holds each corpus's outcomes.
	corpora [][]outcome
	show    []string
}

func gather(ctx context.Context, p *crossval.Planner, show []string) (none results.Output, err error) {
	g := &gatherer{show: show}
	if g.Gatherer, err = p.Gather(ctx); err != nil {
		return none, err
	}
	for _, group := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
		var own []outcome
		for _, o := range group {
			own = append(own, outcome{o, o.Scores[1].Estimate, o.Scores[2].Estimate, chanceP(o)})
		}
		g.corpora = append(g.corpora, own)
	}
	if g.AddRecords(); p.Variant.Name != "" {
		g.AddTuning()
		return g.Output, nil
	}
	for _, methods := range g.corpora {
		g.addFinding(methods)
	}
	g.AddCaveats()
	err = cmp.Or(g.addScores(), g.addPredicted())
	g.AddComparisons()
	err = cmp.Or(err, g.AddBreakdown(ctx), g.AddWeights(slices.Contains(show, "weights")))
	g.AddTuning()
	return g.Output, err
}

// decimals returns how many show three digits of an error.
func decimals(size float64) int {
	if !(size > 0) {
		return 2
	}
	return min(9, max(0, 2-int(math.Floor(math.Log10(size)))))
}

func (o outcome) held() covariate.Names { return o.Corpus.Covariates }

// addFinding takes the best method's p under Holm's correction, since the best of several is luckier than any one.
func (g *gatherer) addFinding(methods []outcome) {
	best, p := 0, make([]float64, len(methods))
	for i, o := range methods {
		if p[i] = o.p; o.Main.Value < methods[best].Main.Value {
			best = i
		}
	}
	o, corrected := methods[best], stats.Holm(p)[best]
	verdict := fmt.Sprintf("cannot be predicted with confidence (p = %.2g)", corrected)
	switch {
	case corrected <= 0.05:
		verdict = fmt.Sprintf("can be predicted better than chance (p = %.2g)", corrected)
	case math.IsNaN(o.p):
		verdict = "could not be tested"
		if o.held() != nil {
			g.Warn(o.held().NothingLeft(o.Key.Corpus, o.Corpus.Number))
		}
	}
	method, places := g.MethodHeading(o.Outcome), decimals(o.baseline.Value)
	if len(methods) > 1 {
		method += fmt.Sprintf(" (the best of %d)", len(methods))
	}
	g.Find(fmt.Sprintf("In %s%s, %s %s: the mean error with %s is %.*f%s, where %s gives %.*f.", cmp.Or(o.Heading(), "this corpus"), o.held().Held(),
		o.Corpus.Number, verdict, method, places, o.Main.Value, sureness(o.Main, places), o.guess(), places, o.baseline.Value))
}

// guess names the model without features.
func (o outcome) guess() string {
	if o.held() == nil {
		return "guessing the median"
	}
	return "guessing the median by " + o.held().String()
}

func (g *gatherer) addScores() error {
	t := table.New("corpus", "features", "error", "low", "high", "baseline", "gain", "gain, low", "gain, high", "r", "p")
	figure := chart.Grid{Columns: 1}
	for _, methods := range g.corpora {
		first := methods[0]
		panel := chart.Dots{Title: first.Heading(), Label: "mean absolute error of " + first.Corpus.Number, Horizontal: true,
			Series: make([]chart.Series, 1), References: []chart.Reference{{Label: first.guess(), Value: first.baseline.Value}}}
		panel.Range = chart.Range{Max: first.baseline.Value}
		for _, o := range methods {
			row, gain := []any{o.CorpusName(), g.Method(o.Outcome)}, o.baseline.Minus(o.Main)
			for _, value := range []float64{o.Main.Value, o.Main.Low, o.Main.High, o.baseline.Value, gain.Value, gain.Low, gain.High} {
				row = append(row, table.Fixed(value, decimals(o.baseline.Value)))
			}
			t.Add(append(row, table.Fixed(o.r.Value, 2), table.Chance(o.p))...)
			s := &panel.Series[0]
			panel.Categories = append(panel.Categories, g.MethodHeading(o.Outcome))
			s.Values, s.Low, s.High = append(s.Values, o.Main.Value), append(s.Low, o.Main.Low), append(s.High, o.Main.High)
		}
		figure.Panels = append(figure.Panels, panel)
	}
	measured := "The mean absolute error " + g.Tested() + ". "
	g.AddTable("scores", measured+"The baseline is that of a model without features, and the gain their difference. "+
		"r correlates predicted with true, and p tests that against chance. "+crossval.IntervalMeaning, t)
	if !slices.Contains(g.show, "scores") {
		return nil
	}
	return g.AddFigure("scores", measured+crossval.IntervalMeaning, figure)
}

func (g *gatherer) addPredicted() error {
	const mostPanels = 9
	if !slices.Contains(g.show, "predicted") {
		return nil
	}
	all := slices.Concat(g.corpora...)
	figure := chart.Grid{Columns: min(3, len(all))}
	for _, o := range all[:min(len(all), mostPanels)] {
		figure.Panels = append(figure.Panels, chart.Scatter{Title: o.Heading(g.MethodHeading(o.Outcome)), Diagonal: true,
			XLabel: "true " + o.Corpus.Number, YLabel: "predicted " + o.Corpus.Number, Classes: o.points()})
	}
	return g.AddFigure("predicted", "Predicted against true, "+g.Tested()+", for the first seed. On the dashed line they are equal.", figure)
}

// points gives each stratum a colour, where there are few.
func (o outcome) points() (classes []chart.Points) {
	const mostColours = 6
	strata, all := map[string]chart.Points{}, chart.Points{}
	for _, r := range o.Runs[0].Records {
		own, truth, predicted := strata[r.Stratum], r.Numeric.True.Number, r.Numeric.Predicted.Number
		strata[r.Stratum] = chart.Points{Name: r.Stratum, X: append(own.X, truth), Y: append(own.Y, predicted)}
		all.X, all.Y = append(all.X, truth), append(all.Y, predicted)
	}
	if len(strata) > mostColours {
		return []chart.Points{all}
	}
	for _, name := range slices.Sorted(maps.Keys(strata)) {
		classes = append(classes, strata[name])
	}
	return classes
}

package regress

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

type outcome = crossval.Outcome

// baseline and correlation follow the mean error among an outcome's scores.
func baseline(o *outcome) stats.Estimate    { return o.Scores[1].Estimate }
func correlation(o *outcome) stats.Estimate { return o.Scores[2].Estimate }

type gatherer struct {
	*crossval.Gatherer
	show []string
}

func gather(ctx context.Context, p *crossval.Planner, show []string) (none results.Output, err error) {
	g := &gatherer{show: show}
	if g.Gatherer, err = p.Gather(ctx); err != nil {
		return none, err
	} else if g.Outcomes == nil {
		return g.Output, nil
	}
	if g.AddRecords(); p.Variant.Name != "" {
		g.AddTuning()
		return g.Output, nil
	}
	for _, methods := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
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

func (g *gatherer) addFinding(methods []*outcome) {
	v, verdict := g.Judge(methods), "cannot be predicted with confidence"
	if v.Found {
		verdict = "can be predicted better than by chance"
	}
	if kept := v.Runs[0].Kept; kept < 1 {
		g.Note(fmt.Sprintf("In %s, length goes with %s, so the longer documents lose their ends (%.0f%% of the words are kept). To keep more, cut all "+
			"texts to one size with `documents`; to let length count, set `lengths: whole`.", v.Key.Corpus, v.Corpus.Number, 100*kept))
	}
	guessed := baseline(v.Outcome).Value
	if guessed == 0 && v.Corpus.Covariates == nil {
		g.Find(fmt.Sprintf("In %s, every text has the same %s, so there is nothing to predict.", v.Where, v.Corpus.Number))
		return
	}
	g.Find(fmt.Sprintf("In %s, %s %s (%s): the mean error with %s is %s, where %s gives %.*f.",
		v.Where, v.Corpus.Number, verdict, v.Test, v.Method, v.Score(decimals(guessed)), guess(v.Outcome), decimals(guessed), guessed))
}

// guess names the model without features.
func guess(o *outcome) string {
	if o.Corpus.Covariates == nil {
		return "guessing the median"
	}
	return "guessing the median by " + covariate.Names(o.Corpus.Covariates).String()
}

func (g *gatherer) addScores() error {
	t := table.New("corpus", "features", "error", "low", "high", "baseline", "gain", "gain, low", "gain, high", "r", "p")
	figure := chart.Grid{Columns: 1}
	for _, methods := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
		for _, o := range methods {
			row, gain := []any{o.CorpusName(), g.Method(o)}, baseline(o).Minus(o.Main)
			for _, value := range []float64{o.Main.Value, o.Main.Low, o.Main.High, baseline(o).Value, gain.Value, gain.Low, gain.High} {
				row = append(row, table.Fixed(value, decimals(baseline(o).Value)))
			}
			t.Add(append(row, table.Fixed(correlation(o).Value, 2), table.Chance(o.ChanceP))...)
		}
		first := methods[0]
		reference := chart.Reference{Label: guess(first), Value: baseline(first).Value}
		figure.Panels = append(figure.Panels, g.ErrorPanel(methods, "mean absolute error of "+first.Corpus.Number, reference))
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
	all := g.Outcomes
	figure := chart.Grid{Columns: min(3, len(all))}
	for _, o := range all[:min(len(all), mostPanels)] {
		figure.Panels = append(figure.Panels, chart.Scatter{Title: o.Heading(g.MethodHeading(o)), Diagonal: true,
			XLabel: "true " + o.Corpus.Number, YLabel: "predicted " + o.Corpus.Number, Classes: points(o)})
	}
	return g.AddFigure("predicted", "Predicted against true, "+g.Tested()+", for the first seed. On the dashed line they are equal.", figure)
}

// points gives each stratum a colour, where there are few.
func points(o *outcome) (classes []chart.Points) {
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
	return lists.Map(slices.Sorted(maps.Keys(strata)), func(name string) chart.Points { return strata[name] })
}

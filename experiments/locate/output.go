package locate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/experiments/atlas"
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// The places of the further metrics among an outcome's scores.
const meanError, baseline = 1, 2

type gatherer struct {
	*crossval.Gatherer
	*options
}

func gather(ctx context.Context, p *crossval.Planner, o *options) (none results.Output, err error) {
	g := gatherer{options: o}
	g.Gatherer, err = p.Gather(ctx)
	if err != nil {
		return none, err
	}
	if g.Outcomes == nil { // the covariates leave nothing to compare
		return g.Output, nil
	}
	for _, o := range g.Outcomes {
		if hasOnePlace(o.Runs[0].Records) {
			return none, fmt.Errorf("all texts of corpus %s have one place, so there is nothing to predict; check the columns of `place`", o.Key.Corpus)
		}
	}
	g.AddRecords()
	if p.Variant.Name == "" {
		for _, methods := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
			g.addFinding(methods)
		}
		g.AddCaveats()
		g.addPredicted()
		err = cmp.Or(g.addScores(), g.addErrors(), g.AddBreakdown(ctx))
		g.AddComparisons()
	}
	g.AddTuning()
	return g.Output, err
}

// hasOnePlace asks about the training texts too, through the baseline.
func hasOnePlace(records []prediction.Record) bool {
	const metre = 0.001
	return !slices.ContainsFunc(records, func(r prediction.Record) bool {
		return r.Numeric.Baseline > metre || r.Numeric.True.Place.Kilometres(records[0].Numeric.True.Place) > metre
	})
}

func (g gatherer) addFinding(methods []*crossval.Outcome) {
	v, verdict := g.Judge(methods), "cannot be located with confidence"
	if v.Found {
		verdict = "can be located better than by chance"
	}
	if v.Found && v.Main.Value >= v.Scores[baseline].Value {
		verdict = "tell something of their place, but are put no nearer to it than by a guess"
	}
	g.Find(fmt.Sprintf("In %s, texts %s (%s): the median error in km with %s is %s, where guessing the centre gives %.1f.",
		v.Where, verdict, v.Test, v.Method, v.Score(1), v.Scores[baseline].Value))
}

func (g gatherer) addScores() error {
	t := table.New("corpus", "features", "median", "low", "high", "mean", "mean, low", "mean, high", "baseline", "chance-p")
	figure := chart.Grid{Columns: 1}
	for _, methods := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
		for _, o := range methods {
			row, mean := []any{o.CorpusName(), g.Method(o)}, o.Scores[meanError]
			for _, value := range []float64{o.Main.Value, o.Main.Low, o.Main.High, mean.Value, mean.Low, mean.High, o.Scores[baseline].Value} {
				row = append(row, table.Fixed(value, 1))
			}
			t.Add(append(row, table.Chance(o.ChanceP))...)
		}
		guess := chart.Reference{Label: "guessing the centre", Value: methods[0].Scores[baseline].Value}
		figure.Panels = append(figure.Panels, g.ErrorPanel(methods, "median error in km", guess))
	}
	measured := "Kilometres from the predicted to the true place, " + g.Tested() + ". "
	g.AddTable("scores", measured+"The baseline is the median for the training texts' centre, and chance-p tests that the predictions "+
		"follow the true places. "+crossval.IntervalMeaning, t)
	if !slices.Contains(g.Show, "scores") {
		return nil
	}
	return g.AddFigure("scores", measured+crossval.IntervalMeaning, figure)
}

// addPredicted writes the first seed's places, which never leave local/.
func (g gatherer) addPredicted() {
	t := crossval.Keyed("document", "latitude", "longitude", "predicted_latitude", "predicted_longitude", "km")
	for _, o := range g.Outcomes {
		for _, r := range o.Runs[0].Records {
			truth, predicted := r.Numeric.True.Place, r.Numeric.Predicted.Place
			t.Add(o.Row(r.Document, truth.Latitude, truth.Longitude, predicted.Latitude, predicted.Longitude, table.Fixed(r.Numeric.Error, 1))...)
		}
	}
	g.AddCSV("located.csv.gz", t)
	g.Files[len(g.Files)-1].Private = true
}

// addErrors gives the median error at each pooled place.
func (g gatherer) addErrors() error {
	const mostPanels, fewestPlaces = 6, 3
	layer := atlas.NewLayer("corpus", "features", "model", "place", "latitude", "longitude", "documents", "median_km")
	for _, methods := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
		var panels []chart.Map
		var credit string
		var worst float64
		for _, o := range methods {
			places, errors := g.byPlace(o)
			if len(places) < fewestPlaces {
				g.Note("The tested texts have too few places for a map of the errors.")
				continue
			}
			m := g.Map(places)
			m.Title, m.ValueLabel, credit = o.Heading(g.MethodHeading(o)), "median error in km", g.Credit(places)
			for i, place := range places {
				slices.Sort(errors[i])
				median := stat.Quantile(0.5, stat.Empirical, errors[i], nil)
				m.Values, worst = append(m.Values, median), max(worst, median)
				layer.Add(place, o.Key.Corpus, o.Key.Features, o.Key.Model, i+1, table.Fixed(place.Lat(), 4), table.Fixed(place.Lon(), 4),
					len(errors[i]), table.Fixed(median, 1))
			}
			panels = append(panels, m)
		}
		if panels == nil || !slices.Contains(g.Show, "errors") {
			continue
		}
		var figure chart.Grid
		for _, m := range panels[:min(len(panels), mostPanels)] {
			m.Range.Max = worst
			figure.Panels = append(figure.Panels, m)
		}
		caption := "How far off the texts of each place are put, for the first seed." + credit
		err := g.AddFigure(results.Slug("errors", methods[0].Key.Corpus), caption, figure)
		if err != nil {
			return err
		}
	}
	g.AddCSV("errors.csv", layer.Table)
	g.Files = append(g.Files, layer.GeoJSON("errors"))
	return nil
}

func (g gatherer) byPlace(o *crossval.Outcome) (places []orb.Point, errors [][]float64) {
	records := o.Runs[0].Records
	sites, units := make([]corpus.Place, len(records)), make([]string, len(records))
	for i, r := range records {
		sites[i], units[i] = r.Numeric.True.Place, r.Unit
	}
	pools, note := atlas.Pool(sites, units, g.MinUnits)
	g.Note(note)
	errors = make([][]float64, len(pools.Places))
	for i, pool := range pools.Of {
		if pool >= 0 {
			errors[pool] = append(errors[pool], records[i].Numeric.Error)
		}
	}
	return pools.Places, errors
}

package classify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats"
)

type outcome = crossval.Outcome

// controls are what an outcome's F1 is held against.
type controls struct {
	// chances holds each run's F1 of guessing each class as often as the model does.
	chances []float64
	// null holds the F1 under each permutation of the labels.
	null []float64
	// byLength is the F1 of length alone, where that beats chance on a given test part.
	byLength *stats.Estimate
}

type gatherer struct {
	*crossval.Gatherer
	options  *options
	controls map[*outcome]controls
	// published holds a paper's values for the table of scores.
	published []results.Cell
}

func (p *planner) gather(ctx context.Context) (none results.Output, err error) {
	g := &gatherer{options: p.options, published: p.published, controls: map[*outcome]controls{}}
	if g.Gatherer, err = p.Gather(ctx); err != nil {
		return none, err
	} else if g.Outcomes == nil {
		return g.Output, nil
	}
	for _, o := range g.Outcomes {
		nulls, err := task.Values(ctx, p.nulls[o.Cell])
		if err != nil {
			return none, err
		}
		f1 := prediction.F1(p.options.F1)
		g.controls[o] = controls{o.Record.Tallies().Scores(prediction.Chance(f1)), slices.Concat(nulls...), lengthAlone(o, f1)}
		o.Further = g.controlRows(o)
	}
	if g.AddRecords(); p.Variant.Name != "" {
		g.AddTuning()
		return g.Output, nil
	}
	g.addFindings()
	g.AddCaveats()
	g.warnBelowChance()
	g.addLengthCaveats()
	err = g.addScores()
	g.AddComparisons()
	g.addAgreement()
	err = cmp.Or(err, g.AddBreakdown(ctx), g.addConfusion(), g.AddWeights(g.shows("weights")))
	g.AddTuning()
	err = cmp.Or(err, g.addMaps(ctx, p.maps), g.AddExamples(ctx))
	return g.Output, err
}

func (g *gatherer) shows(kind string) bool { return slices.Contains(g.options.Show, kind) }

func (g *gatherer) chance(o *outcome) float64 { return stat.Mean(g.controls[o].chances, nil) }

func (g *gatherer) controlRows(o *outcome) []results.SummaryRow {
	c, none := g.controls[o], math.NaN()
	rows := []results.SummaryRow{o.Summarise("chance", c.chances, none, none)}
	if e := c.byLength; e != nil {
		rows = append(rows, o.Summarise("length-f1", []float64{e.Value}, e.Low, e.High))
	}
	if c.null != nil {
		low, high := stats.Percentiles(c.null)
		rows = append(rows, o.Summarise("permuted-f1", c.null, low, high), results.OneRun(o.Key, "permutation-p", g.permutationP(o), none, none, len(c.null)))
	}
	return rows
}

// permutationP holds the first seed's score against the same seed's with permuted labels.
func (g *gatherer) permutationP(o *outcome) float64 {
	first := prediction.Cell{Target: o.Target, Records: o.Runs[0].Records}
	return stats.PValue(first.Mean(prediction.F1(g.options.F1)), g.controls[o].null)
}

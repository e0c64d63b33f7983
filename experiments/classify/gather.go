package classify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// outcome is a cell with all that its tasks gave.
type outcome struct {
	*cell
	record       prediction.Cell
	tallies      prediction.Tallies
	uses         *uses
	values       []run
	null         []float64
	f1, accuracy stats.Estimate
	// chances holds each run's F1 of guessing each class as often as the model does.
	chances []float64
	// byLength is the F1 of length alone, where that beats chance on a given test part.
	byLength *stats.Estimate
}

// gatherer derives an experiment's output from its outcomes.
type gatherer struct {
	results.Output
	options *options
	// all holds every outcome, and main those of the experiment's own protocol.
	all, main []*outcome
	titles    results.Titles
	// published holds a paper's values for the table of scores.
	published []results.Cell
}

func (p *plan) gather(ctx context.Context) (results.Output, error) {
	g := &gatherer{options: p.options, titles: p.titles, published: p.published}
	g.Warn(p.warnings...)
	var record []prediction.Cell
	for _, c := range p.cells {
		o, err := c.outcome(ctx, prediction.F1(p.options.F1))
		if err != nil {
			return g.Output, err
		}
		if g.all, record = append(g.all, o), append(record, o.record); c.variant.Name == "" {
			g.main = append(g.main, o)
		}
	}
	g.AddPredictions(record, g.options.F1)
	g.addScoreFiles()
	g.addFindings()
	g.addCaveats()
	g.addLengthCaveats()
	for _, add := range []func() error{g.addScores, g.addVariants, g.addCurves, g.addComparisons, g.addAgreement, g.addConfusion,
		g.addWeights, g.addTuning, func() error { return g.addMaps(ctx, p.maps) }} {
		if err := add(); err != nil || ctx.Err() != nil {
			return g.Output, err
		}
	}
	return g.Output, nil
}

func (c *cell) outcome(ctx context.Context, f1 prediction.Metric) (o *outcome, err error) {
	o = &outcome{cell: c, record: prediction.Cell{Key: c.key, Several: c.Several}}
	if o.values, err = task.Values(ctx, c.runs); err != nil {
		return nil, err
	}
	o.uses, o.record.Records = meanUses(o.values), slices.Clip(o.values[0].Records)
	for _, value := range o.values[1:] {
		o.record.Records = append(o.record.Records, value.Records...)
	}
	estimates := o.record.Estimates(f1, stats.Tally.Accuracy)
	o.f1, o.accuracy = estimates[0], estimates[1]
	o.tallies = o.record.Tallies()
	o.chances = o.tallies.Scores(prediction.Chance(f1))
	o.byLength = o.lengthAlone(f1)
	nulls, err := task.Values(ctx, c.nulls)
	if err != nil {
		return nil, err
	}
	o.null = slices.Concat(nulls...)
	return o, ctx.Err()
}

// groupBy splits outcomes by a key, and keeps the order in which the keys first occur.
func groupBy[K comparable](outcomes []*outcome, key func(*outcome) K) (groups [][]*outcome) {
	at := map[K]int{}
	for _, o := range outcomes {
		if _, met := at[key(o)]; !met {
			at[key(o)], groups = len(groups), append(groups, nil)
		}
		groups[at[key(o)]] = append(groups[at[key(o)]], o)
	}
	return groups
}

func byCorpus(o *outcome) string { return o.key.Corpus }

func byClasses(o *outcome) string { return o.key.Classes }

func byMethod(o *outcome) [2]string { return [2]string{o.set, o.key.Model} }

// widest returns the outcomes of the last comparison with the most classes.
func widest(outcomes []*outcome) []*outcome {
	groups := groupBy(outcomes, byClasses)
	slices.Reverse(groups)
	return slices.MaxFunc(groups, func(a, b []*outcome) int { return len(a[0].classes) - len(b[0].classes) })
}

// method names an outcome's feature set, and its model where the set has several.
func (g *gatherer) method(o *outcome) string {
	if len(g.options.Models.Items()) > 1 || o.Model.SelfTrain {
		return o.set + ", " + o.Model.Title()
	}
	return o.set
}

func (o *outcome) corpus() string {
	if o.Design.TestOn == corpus.Dev {
		return o.Corpus.Title() + ", tested on dev"
	}
	return o.Corpus.Title()
}

// methodHeading is method, for readers.
func (g *gatherer) methodHeading(o *outcome) string {
	return g.titles.Features[o.set] + strings.TrimPrefix(g.method(o), o.set)
}

// heading is corpus, for a figure, with any more parts after a colon.
func (o *outcome) heading(more ...string) string {
	if o.Design.TestOn == corpus.Dev {
		more = append([]string{"tested on dev"}, more...)
	}
	return o.Corpus.Heading(more...)
}

// classesOf names an outcome's comparison to readers.
func (g *gatherer) classesOf(o *outcome) string { return g.titles.Of("classes", o.key.Classes) }

// tested says in a caption which documents the scores come from.
func (g *gatherer) tested() string {
	var ways []string
	for _, o := range g.main {
		if way := testing(o.Design); !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	return "on documents that the model was not trained on (" + strings.Join(ways, " or ") + ")"
}

// row starts a row of a file with the outcome's key.
func (o *outcome) row(values ...any) []any {
	return append([]any{o.key.Corpus, o.key.Features, o.key.Model, o.key.Classes}, values...)
}

func keyed(columns ...string) *table.Table {
	return table.New(append([]string{"corpus", "features", "model", "classes"}, columns...)...)
}

func (g *gatherer) shows(kind string) bool { return slices.Contains(g.options.Show, kind) }

// addCaveats keeps the first seed's warnings and notes, and names unused list entries.
func (g *gatherer) addCaveats() {
	const examples = 8
	for _, o := range widest(g.main) {
		g.Note(o.values[0].Notes...)
	}
	for _, o := range g.main {
		if g.Warn(o.values[0].Warnings...); o.f1.Units() < 2 {
			g.Warn("Some scores have no interval, since they were tested on one group or text.")
		}
		if o.Model.SelfTrain {
			g.Warn(fmt.Sprintf("The model %s has learned from the test texts, under its own labels and never their true ones. "+
				"Its scores hold for texts that come in such a batch, and not for a single new one.", o.Model.Title()))
		}
		if o.FitAll {
			g.Warn("With `fit: all`, the vocabulary and the weights have seen the test documents.")
		}
	}
	unused := table.New("corpus", "features", "entry")
	for _, group := range groupBy(g.main, func(o *outcome) [2]string { return [2]string{o.key.Corpus, o.set} }) {
		o, entries := group[0], group[0].values[0].Unused
		for _, entry := range entries {
			unused.Add(o.key.Corpus, o.set, entry)
		}
		if entries != nil {
			g.Note(fmt.Sprintf("%d of the %d entries of %s never occur in %s (unused.csv), such as: %s.",
				len(entries), o.values[0].ListSize, o.set, o.key.Corpus, strings.Join(entries[:min(len(entries), examples)], ", ")))
		}
	}
	if unused.Rows != nil {
		g.AddCSV("unused.csv", unused)
	}
}

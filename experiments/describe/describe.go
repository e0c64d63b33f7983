// Package describe is the experiment kind that gives each class's size, sentence length
// and type–token ratio, and tests whether the classes differ in the last two.
package describe

import (
	"cmp"
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

type options struct {
	Corpora []string `yaml:"corpora"`
	// Tokens is "words", or "spaces" for whatever stands between spaces.
	Tokens string `yaml:"tokens"`
	// Permutations is the number of draws in each test; 0 leaves the tests out.
	Permutations int   `yaml:"permutations"`
	Seed         int64 `yaml:"seed"`
}

// description is what one corpus gave.
type description struct {
	Classes []profile
	Tests   []test
}

// Plan implements study.Kind.
func Plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o := &options{Tokens: "words", Permutations: 999, Seed: 1}
	if err := e.Decode(o); err != nil {
		return none, err
	}
	corpora, err := e.PickCorpora(&o.Corpora)
	if err := cmp.Or(err, e.Node.OneOf("tokens", o.Tokens, "words", "spaces"),
		e.Node.Within("permutations", o.Permutations, 0, 100_000)); err != nil {
		return none, err
	}
	var described []task.Of[description]
	for _, c := range corpora {
		if err := e.CheckGrid(min(o.Permutations, 1), len(c.Classes)*(len(c.Classes)-1)/2); err != nil {
			return none, err
		}
		definition := task.Definition{Name: e.Name + ": describe " + c.Name, Params: []any{c, o.Tokens, o.Permutations, o.Seed}, Needs: c.Needs}
		described = append(described, task.New(definition, func(ctx context.Context) (description, error) {
			return describe(ctx, c, o)
		}))
	}
	definition := task.Definition{Name: e.Name + ": tables", Params: o, Needs: task.All(described...)}
	return task.New(definition, func(ctx context.Context) (results.Output, error) {
		descriptions, err := task.Values(ctx, described)
		if err != nil {
			return results.Output{}, err
		}
		return tabulate(corpora, descriptions), nil
	}), nil
}

func describe(ctx context.Context, c *source.Corpus, o *options) (description, error) {
	texts, err := c.Load(ctx)
	if err != nil {
		return description{}, err
	}
	var d description
	classes := tokenise(texts, o.Tokens == "spaces")
	for _, class := range classes {
		d.Classes = append(d.Classes, class.profile())
	}
	classes = slices.DeleteFunc(classes, func(class *class) bool { return o.Permutations == 0 || !slices.Contains(c.Classes, class.label) })
	for i, first := range classes {
		for _, second := range classes[i+1:] {
			d.Tests = append(d.Tests, compare(ctx, first, second, o)...)
		}
	}
	return d, ctx.Err()
}

func tabulate(corpora []*source.Corpus, descriptions []description) results.Output {
	var output results.Output
	var cells []results.Cell
	file := table.New("corpus", "class", "metric", "value")
	shown := table.New("corpus", "class", "sentences", "tokens", "mean", "std", "ttr")
	for i, c := range corpora {
		for _, p := range descriptions[i].Classes {
			shown.Add(c.Title(), p.Label, p.Sentences, p.Tokens, table.Fixed(p.Mean, 2), table.Fixed(p.SD, 2), table.Fixed(p.TTR, 2))
			for j, value := range []float64{float64(p.Sentences), float64(p.Tokens), p.Mean, p.SD, p.TTR} {
				metric := shown.Columns[j+2]
				file.Add(c.Name, p.Label, metric, value)
				cells = append(cells, results.Cell{Corpus: c.Name, Row: p.Label, Column: metric, Value: value})
			}
		}
	}
	output.AddNumbers("statistics.csv", file, "value")
	output.AddTable("statistics", "Sentence length in tokens (mean, std) and types per 100 tokens (ttr), which falls with size.", shown, cells...)
	addTests(&output, corpora, descriptions)
	return output
}

func addTests(output *results.Output, corpora []*source.Corpus, descriptions []description) {
	var p []float64
	for _, d := range descriptions {
		for _, t := range d.Tests {
			p = append(p, t.P)
		}
	}
	if p == nil {
		return
	}
	corrected := stats.Holm(p)
	file := table.New("corpus", "classes", "metric", "first", "second", "p", "p_corrected", "units")
	shown := table.New("corpus", "classes", "metric", "first", "second", "p", "p, corrected")
	for i, c := range corpora {
		for _, t := range descriptions[i].Tests {
			holm := corrected[len(file.Rows)]
			file.Add(c.Name, t.Classes, t.Metric, t.First, t.Second, t.P, holm, t.Units)
			shown.Add(c.Title(), t.Classes, t.Metric, table.Fixed(t.First, 2), table.Fixed(t.Second, 2), table.Fixed(t.P, 3), table.Fixed(holm, 3))
		}
	}
	output.AddCSV("tests.csv", file)
	output.AddTable("tests", "Two-sided permutation tests of mean sentence length, and of the type–token ratio at equal size. "+
		"Groups are permuted where there are any, and texts otherwise; the correction is Holm's.", shown)
}

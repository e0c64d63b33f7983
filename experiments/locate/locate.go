// Package locate is the experiment kind that asks how well a text's place follows from its features.
//
// Package crossval runs it. What is its own are the table and the maps of errors, and the placing of new texts.
package locate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/experiments/atlas"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// defaultFeatures serve where a spec has none. Dialects that are written as they are spoken differ most inside their words.
const defaultFeatures = "chars: {of: chars, ngrams: [2, 5], top: 50000}"

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "locate", Options: []any{defaults()}, Plan: plan, Predict: predict, CrossValidates: true}
}

type options struct {
	crossval.Options `yaml:",inline"`
	atlas.Ground     `yaml:",inline"`
	// Show lists the kinds of figure to draw.
	Show []string `yaml:"show" choices:"scores,errors"`
}

// defaults has one seed, since the model draws nothing at random and corpora with places are large.
func defaults() *options {
	o := &options{Options: crossval.Defaults(), Show: []string{"scores", "errors"}}
	o.Weighting, o.Seeds = "sublinear-tf-idf", []int64{1}
	return o
}

func newPlanner(e *study.Experiment) (p *crossval.Planner, o *options, err error) {
	o = defaults()
	err = e.Decode(o)
	if err == nil && !e.Features.Given {
		section, _ := spec.Parse("the default features", strings.NewReader(defaultFeatures)) // known to parse
		e.Features, err = e.Features.Reread(section)
	}
	if err == nil {
		p, err = crossval.New(e, &o.Options, design.Place, model.Closeness)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, c := range e.Corpora {
		if c.Name == o.TestOn || slices.Contains(p.Trained, c) {
			err = cmp.Or(err, atlas.NeedPlaces(e, c))
		}
	}
	return p, o, cmp.Or(err, o.Check(e))
}

func plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	p, o, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	err = p.Expand(func(*source.Corpus) ([]study.Classes, error) { return []study.Classes{nil}, nil }, 0)
	if err != nil {
		return none, err
	}
	e.Steps = p.Describe("median error")
	return task.New(p.Definition(o), func(ctx context.Context) (results.Output, error) { return gather(ctx, p, o) }), nil
}

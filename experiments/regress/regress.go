// Package regress is the experiment kind that asks how well a text's number, such as its year, follows from its features.
//
// Package crossval runs it. What is its own are the tables and figures of errors, and the dating of new texts.
package regress

import (
	"cmp"
	"context"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// defaultWords is the size of the word set where a spec has no features. Much of what changes lies past the commonest words.
const defaultWords = 1000

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "regress", Options: []any{defaults()}, Plan: plan, Predict: predict, CrossValidates: true}
}

// options are the kind's keys.
type options struct {
	crossval.Options `yaml:",inline"`
	// Lengths is "equal", to shorten documents where their length goes with the number, or "whole".
	Lengths string `yaml:"lengths" choices:"equal,whole"`
	// Show lists the kinds of figure to draw.
	Show []string `yaml:"show" choices:"scores,predicted,weights"`
}

func defaults() *options {
	o := &options{Options: crossval.Defaults(), Lengths: "equal", Show: []string{"scores", "predicted", "weights"}}
	o.Weighting = weighting.RootZScore
	return o
}

func newPlanner(e *study.Experiment) (*crossval.Planner, *options, error) {
	o := defaults()
	if err := e.Decode(o); err != nil {
		return nil, nil, err
	}
	p, err := crossval.New(e, &o.Options, design.Number, model.Ridge)
	if err != nil {
		return nil, nil, err
	}
	p.Balance.Lengths = o.Lengths
	if !e.Features.Given {
		words := *p.Sets[0]
		words.Top, p.Sets = defaultWords, []*feature.Set{&words}
	}
	for _, c := range e.Corpora {
		if c.Name == o.TestOn || slices.Contains(p.Trained, c) {
			err = cmp.Or(err, e.NeedNumber(c))
		}
	}
	return p, o, err
}

func plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	p, o, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	if err := p.Expand(func(*source.Corpus) ([]study.Classes, error) { return []study.Classes{nil}, nil }, 0); err != nil {
		return none, err
	}
	e.Steps = p.Describe("mean absolute error")
	return task.New(p.Definition(o), func(ctx context.Context) (results.Output, error) { return gather(ctx, p, o.Show) }), nil
}

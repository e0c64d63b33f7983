// Package classify is the experiment kind that asks whether a classifier can tell classes
// apart, by which features, and how surely.
//
// Package crossval runs it. What is its own are the comparisons of classes, the test by permutation, and the
// tables and figures of F1.
package classify

import (
	"cmp"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/model"
)

const permutationBatch = 25 // permutations in one task

// options are the kind's keys.
type options struct {
	crossval.Options `yaml:",inline"`
	crossval.Balance `yaml:",inline"`
	// Classes lists the comparisons: pairs, all, or lists of labels.
	Classes study.Comparisons `yaml:"classes"`
	// Preset gives the protocol's keys their defaults: "default" or "released".
	Preset string `yaml:"protocol" choices:"default,released"`
	// F1 is how the classes' scores are averaged: "macro" or "weighted".
	F1 string `yaml:"f1" choices:"macro,weighted"`
	// Permutations is the number of runs with permuted labels; 0 leaves that test out.
	Permutations int `yaml:"permutations" range:"0,100000"`
	// Show lists the kinds of figure to draw.
	Show []string `yaml:"show" choices:"scores,confusion,weights,pca"`
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "classify", Options: []any{defaults()}, Plan: plan, Predict: predict, CrossValidates: true}
}

func defaults() *options {
	return &options{Options: crossval.Defaults(), Balance: crossval.Balance{Sampling: design.Random, Lengths: "equal"},
		Preset: "default", F1: "macro", Show: []string{"scores", "confusion", "weights", "pca"}}
}

type planner struct {
	*crossval.Planner
	options *options
	// nulls holds each cell's tasks with permuted labels.
	nulls     map[*crossval.Cell][]task.Of[[]float64]
	maps      []documentMap
	published []results.Cell
}

func newPlanner(e *study.Experiment) (*planner, error) {
	o := defaults()
	o.Classes = e.Scaled("pairs", "all")
	if err := cmp.Or(o.applyPreset(e), e.Decode(o)); err != nil {
		return nil, err
	}
	shared, err := crossval.New(e, &o.Options, design.Class, model.Default)
	if err != nil {
		return nil, err
	}
	if shared.Balance, shared.Average = o.Balance, o.F1; e.Variant.Name != "" {
		o.Permutations, o.Show = 0, nil
	}
	return &planner{Planner: shared, options: o, nulls: map[*crossval.Cell][]task.Of[[]float64]{}, published: e.Published("scores")}, nil
}

// Package describe is the experiment kind that gives each class's size, sentence length
// and type–token ratio, and tests whether the classes differ in the last two.
package describe

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
)

type options struct {
	Corpora []string `yaml:"corpora"`
	// Classes names the comparisons. In a set of three or more, each class is tested against the rest.
	Classes study.Comparisons `yaml:"classes"`
	// Tokens is "words", or "spaces" for whatever stands between spaces.
	Tokens string `yaml:"tokens" choices:"words,spaces"`
	// Permutations is the number of splits up to which a test goes through them all; 0 leaves the tests out.
	Permutations int `yaml:"permutations" range:"0,100000"`
}

// description is what one corpus gave.
type description struct {
	Classes []profile
	// Without holds the tests that take no account of the covariates, if there are any.
	Tests, Without  []test
	Notes, Warnings []string
}

func defaults() *options { return &options{Tokens: "words", Permutations: 999} }

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "describe", Options: []any{defaults()}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o := defaults()
	o.Classes = e.Scaled("pairs")
	if err := e.Decode(o); err != nil {
		return none, err
	}
	corpora, err := e.PickCorpora(&o.Corpora)
	if err != nil {
		return none, err
	}
	var described []task.Of[description]
	for _, c := range corpora {
		var sets []study.Classes
		if o.Permutations > 0 && len(c.Classes) > 1 {
			if sets, err = e.ClassSets(o.Classes, c.Classes, c.Classes); err != nil {
				return none, err
			}
		}
		definition := task.Definition{Name: e.Name + ": describe " + c.Name, Params: []any{c, sets, o.Tokens, o.Permutations}, Needs: c.Needs}
		described = append(described, task.New(definition, func(ctx context.Context) (description, error) {
			return describe(ctx, e.Alone(c), sets, o)
		}))
	}
	e.Method = "Each class's size, sentence length and type–token ratio were measured."
	if o.Permutations > 0 {
		e.Method += " Classes were compared by units: by an exact permutation test where those were few, and otherwise by Welch's test " +
			"on jackknife errors, with Holm's correction [@holm1979]."
	}
	return task.Gather(task.Definition{Name: e.Name + ": tables", Params: o}, described, func(all []description) (results.Output, error) {
		return tabulate(corpora, all), nil
	}), nil
}

func describe(ctx context.Context, family *study.Family, sets []study.Classes, o *options) (description, error) {
	c := family.Members[0]
	texts, units, err := family.Load(ctx, design.Class)
	if err != nil {
		return description{}, err
	}
	t := tokenise(texts, units, o.Tokens == "spaces")
	d, room := description{Notes: t.notes}, make(spread, t.types)
	for _, label := range t.labels() {
		d.Classes = append(d.Classes, t.classes[label].profileByVersion(label, room))
		if caveat := t.classes[label].kind.Caveat(); caveat != "" && sets != nil {
			d.Warnings = append(d.Warnings, "A class of "+c.Name+" "+caveat+".")
		}
	}
	if c.Paired {
		d.Notes = append(slices.Clip(d.Notes), "In "+c.Name+", only versions of one item are compared, and the type–token ratio takes one version at a time.")
	}
	d.Tests = t.tests(ctx, sets, o.Permutations)
	if c.Covariates != nil && sets != nil {
		d.Without = tokenise(texts, units.WithoutCovariates(), o.Tokens == "spaces").tests(ctx, sets, o.Permutations)
	}
	return d, ctx.Err()
}

func (t tokenised) tests(ctx context.Context, sets []study.Classes, mostSplits int) (tests []test) {
	room := make(spread, t.types)
	for _, set := range sets {
		units := t.pool(set)
		for _, contrast := range set.Contrasts() {
			if ctx.Err() == nil {
				tests = append(tests, units.compare(contrast, mostSplits, room)...)
			}
		}
	}
	return tests
}

package study

import (
	"context"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Setting gives a key of the spec another value. Its path is one that --set takes, or
// starts at one of the experiment's own keys.
type Setting struct {
	Path  string
	Value *spec.Node
}

// At returns the experiment, not yet decoded, as the spec would have it under some settings.
// Corpora and counts are shared as far as the settings leave them alone.
func (e *Experiment) At(ctx context.Context, settings ...Setting) (*Experiment, error) {
	written := e.written.Clone()
	for _, setting := range settings {
		if err := written.Put(e.fullPath(setting.Path), setting.Value); err != nil {
			return nil, err
		}
	}
	top := e.study.Top
	if err := written.Clone().Decode(&top); err != nil {
		return nil, err
	}
	at := *e
	at.Node, at.written, at.Steps, at.Variants, at.common = top.Experiments.At(e.Name), written, nil, nil, common{}
	at.features = top.Features
	var err error
	if at.Documents, err = ReadDocuments(top.Documents); err != nil {
		return nil, err
	}
	if at.Features, err = e.Features.Reread(top.Features); err != nil {
		return nil, err
	}
	at.corpora, err = e.study.openCorpora(ctx, top.Corpora)
	if err != nil {
		return nil, err
	}
	at.Environment = at.corpora.Environment
	return &at, nil
}

func (e *Experiment) fullPath(path string) string {
	first, _, nested := strings.Cut(path, ".")
	if first == "documents" && !e.written.At("experiments").At(e.Name).At(first).Given() ||
		nested && slices.Contains([]string{"corpora", "features", "experiments"}, first) {
		return path
	}
	return "experiments." + e.Name + "." + path
}

// Variant is a point of a sweep that is set beside the experiment itself.
type Variant struct {
	sweep.Variant
	Settings []Setting
}

// plan has a kind plan the experiment, and each of the variants that it spells.
func (e *Experiment) plan(ctx context.Context, kind Kind) (task.Of[results.Output], error) {
	own, err := kind.Plan(ctx, e)
	if err != nil {
		return own, err
	}
	own.Confine(kind.Name)
	if e.Variants == nil || e.Variant.Name != "" {
		return own, nil
	}
	tasks, variants, names := []task.Of[results.Output]{own}, []sweep.Variant{}, []string{""}
	for _, v := range e.Variants {
		at, err := e.At(ctx, v.Settings...)
		if err != nil {
			return own, err
		}
		at.Variant = v.Variant
		output, err := at.plan(ctx, kind)
		if err != nil {
			return own, err
		}
		tasks, variants, names = append(tasks, output), append(variants, v.Variant), append(names, v.Name)
	}
	titles := e.Titles()
	definition := task.Definition{Name: e.Name + ": variants", Params: []any{variants, titles}, Needs: task.All(tasks...)}
	return task.New(definition, func(ctx context.Context) (results.Output, error) {
		outputs, err := task.Values(ctx, tasks)
		if err != nil {
			return results.Output{}, err
		}
		err = sweep.Beside(&outputs[0], variants, outputs[1:], titles)
		return outputs[0], err
	}), Distinct(e.Node.At("variants"), names)
}

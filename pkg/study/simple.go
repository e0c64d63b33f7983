package study

import (
	"context"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Data is what a kind of NewKind is handed: a corpus with its design.
type Data struct {
	*corpus.Corpus
	*design.Design
}

// NewKind returns a kind that is one task on one corpus. Its keys are the fields of O, with the given
// defaults, and `corpus`. A kind of several tasks or corpora has a Plan of its own.
func NewKind[O any](name string, defaults O, run func(context.Context, O, Data) (results.Output, error)) Kind {
	type choice struct {
		// Corpus names one of the spec's. The default is the first.
		Corpus string `yaml:"corpus,omitempty"`
	}
	plan := func(_ context.Context, e *Experiment) (none task.Of[results.Output], err error) {
		options := defaults
		if err := e.Decode(&options, &choice{}); err != nil {
			return none, err
		}
		if len(e.Corpora) == 0 {
			return none, e.Node.Errorf("%s needs a corpus; declare one under corpora", e.Name)
		}
		c := e.Corpora[0]
		if e.Node.At("corpus").Given() {
			if c, err = e.Corpus(e.Node.At("corpus")); err != nil {
				return none, err
			}
		}
		definition := task.Definition{Name: e.Name, Params: []any{name, task.OutsideCode(run), options, c}, Needs: c.Needs}
		return task.New(definition, func(ctx context.Context) (results.Output, error) {
			texts, d, err := e.Alone(c).Load(ctx, design.Class)
			if err != nil {
				return results.Output{}, err
			}
			return run(ctx, options, Data{texts, d})
		}), nil
	}
	return Kind{Name: name, Options: []any{new(defaults), &choice{}}, Plan: plan}
}

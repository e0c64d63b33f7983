package classify

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/experiments/attribute"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Predict implements study.Kind. The candidates are the classes of all comparisons.
func Predict(_ context.Context, e *study.Experiment, question study.Question) (task.Of[results.Output], error) {
	p, err := newPlanner(e)
	if err != nil {
		return task.Of[results.Output]{}, err
	}
	o := p.options
	return attribute.Settings{
		Corpora: p.corpora, Sets: p.sets, Models: p.models, Training: o.Protocol.settings(split.Design{}), Seed: o.Seeds[0],
		Design: func(c *source.Corpus) split.Design {
			d := o.Protocol.design(c)
			d.Several = false // a verdict names one class, so it learns from the texts that have one
			return d
		},
		Classes: func(c *source.Corpus) ([]string, error) {
			if !e.Node.At("classes").Given() {
				return c.Classes, nil
			}
			comparisons, err := e.ClassSets(o.Classes, c.Classes, c.Classes)
			return slices.Compact(slices.Sorted(slices.Values(slices.Concat(comparisons...)))), err
		},
	}.Answer(e, question)
}

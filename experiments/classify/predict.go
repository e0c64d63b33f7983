package classify

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/experiments/attribute"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// predict takes the classes of all comparisons as candidates.
func predict(_ context.Context, e *study.Experiment, question study.Question) (task.Of[results.Output], error) {
	p, err := newPlanner(e)
	if err != nil {
		return task.Of[results.Output]{}, err
	}
	o := p.options
	return attribute.Settings{
		Corpora: p.Trained, Sets: p.Sets, Models: p.Learners, Training: p.Settings(), Seed: o.Seeds[0], Design: p.Protocol,
		Classes: func(c *source.Corpus) ([]string, error) {
			if !e.Node.At("classes").Given() {
				return c.Classes, nil
			}
			comparisons, err := e.ClassSets(o.Classes, c.Classes, c.Classes)
			return slices.Compact(slices.Sorted(slices.Values(slices.Concat(comparisons...)))), err
		},
	}.Answer(e, question)
}

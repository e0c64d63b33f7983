package classify

import (
	"context"
	"fmt"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// permutationBatch is the number of permutations in one task.
const permutationBatch = 25

// permutationTasks give the first seed's score under permuted labels.
func (p *planner) permutationTasks(c *cell) (tasks []task.Of[[]float64]) {
	o := p.options
	for from := 0; from < o.Permutations; from += permutationBatch {
		to := min(from+permutationBatch, o.Permutations)
		definition := task.Definition{Name: fmt.Sprintf("%s, permutations %d to %d", p.taskName(c.key), from+1, to),
			Params: []any{c.condition, c.classes, o.Seeds[0], o.F1, from, to}, Needs: c.needs()}
		tasks = append(tasks, task.New(definition, func(ctx context.Context) (scores []float64, err error) {
			for i := from; i < to; i++ {
				null, err := c.permuted(ctx, o.Seeds[0], i)
				if err != nil {
					return nil, err
				}
				scores = append(scores, null.Mean(prediction.F1(o.F1)))
			}
			return scores, nil
		}))
	}
	return tasks
}

// permuted runs the whole protocol again, from the folds on, so that the permuted labels
// are stratified and balanced just as the true ones were.
func (c *cell) permuted(ctx context.Context, first int64, number int) (null prediction.Cell, err error) {
	base, err := c.Family.Base(ctx)
	if err != nil {
		return null, err
	}
	null.Several = c.Several
	random := seed.Stream(first, "permutation", fmt.Sprint(number))
	var layout *split.Layout
	var splits []split.Split
	// A draw may give a class only texts too short for a document. The true labels did not.
	for attempt := 0; splits == nil; attempt++ {
		permuted := base.Permuted(c.classes, c.Design.Split == split.Given || c.Design.SpareTest, random)
		if layout, err = permuted.Arrange(c.Design, first); err == nil {
			layout, _ = layout.EvenLengths(c.classes)
			splits, err = layout.Splits(c.classes)
		}
		if err != nil && attempt == 20 {
			return null, fmt.Errorf("with permuted labels, %w", err)
		}
	}
	t, splits, err := c.trainer(ctx, layout, splits, c.classes)
	if err != nil {
		return null, err
	}
	for _, s := range splits {
		fit, err := t.Fit(ctx, s)
		if err != nil {
			return null, err
		}
		null.Records = t.AppendRecords(null.Records, s, t.Predicted(fit))
		t.Release(fit)
	}
	return null, nil
}

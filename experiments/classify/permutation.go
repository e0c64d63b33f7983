package classify

import (
	"context"
	"errors"
	"fmt"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// permutationTasks give the first seed's score under permuted labels.
func (p *planner) permutationTasks(c *crossval.Cell) (tasks []task.Of[[]float64]) {
	o := p.options
	for from := 0; from < o.Permutations; from += permutationBatch {
		to := min(from+permutationBatch, o.Permutations)
		definition := task.Definition{Name: fmt.Sprintf("%s, permutations %d to %d", p.TaskName(c), from+1, to),
			Params: []any{c.Condition, c.Classes, o.Seeds[0], o.F1, from, to}, Needs: c.AllNeeds()}
		tasks = append(tasks, task.New(definition, func(ctx context.Context) (scores []float64, err error) {
			layout, err := c.Family.Layout(ctx, c.Target, c.Protocol, o.Seeds[0])
			if err != nil {
				return nil, err
			}
			_, err = layout.Splits(c.Classes)
			if errors.Is(err, design.ErrConfounded) || errors.Is(err, design.ErrUnmatched) {
				return nil, nil // there is no score to test
			}
			for i := from; i < to; i++ {
				null, err := permuted(ctx, c, o.Seeds[0], i)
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
func permuted(ctx context.Context, c *crossval.Cell, first int64, number int) (null prediction.Cell, err error) {
	whole, err := c.Family.Design(ctx, c.Target)
	if err != nil {
		return null, err
	}
	if null.Target = c.Target; c.Protocol.IgnoreCovariates {
		whole = whole.WithoutCovariates()
	}
	random := seed.Stream(first, "permutation", fmt.Sprint(number))
	var layout *design.Layout
	var splits []design.Split
	// A draw may give a class only texts too short for a document. The true labels did not.
	for attempt := 0; splits == nil; attempt++ {
		shuffled := whole.Permuted(c.Classes, c.Protocol.Split == design.Given || c.Protocol.SpareTest, random)
		if layout, err = shuffled.Arrange(c.Protocol, first); err == nil {
			layout, _ = layout.EvenLengths(c.Classes)
			splits, err = layout.Splits(c.Classes)
		}
		if err != nil && attempt == 20 {
			return null, fmt.Errorf("with permuted labels, %w", err)
		}
	}
	_, null.Records, err = c.Predict(ctx, layout, splits, c.Classes, func(design.Split, *train.Fitted) {})
	return null, err
}

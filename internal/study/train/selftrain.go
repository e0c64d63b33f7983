package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// SelfTrainingRounds is the number of equal steps in which a model takes in the test part.
const SelfTrainingRounds = 20

// selfTrain adds the test documents that a fit is surest of to its training set, under the labels
// that it gave them, and fits again, until all are taken in.
func (t *Trainer) selfTrain(ctx context.Context, learner model.Learner, l trainingSet, fit *Fitted) (_ *Fitted, err error) {
	l.Train, l.labels = slices.Clone(l.Train), slices.Clone(l.labels)
	waiting := matrix.Range(len(l.Test))
	step := (len(waiting) + SelfTrainingRounds - 1) / SelfTrainingRounds
	for len(waiting) > 0 {
		leads := make([]float64, len(l.Test))
		for _, i := range waiting {
			leads[i] = lead(fit.Scores[i])
		}
		slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(leads[b], leads[a]) })
		taken := min(step, len(waiting))
		for _, i := range waiting[:taken] {
			l.Train, l.labels = append(l.Train, l.Test[i]), append(l.labels, floats.MaxIdx(fit.Scores[i]))
		}
		waiting = waiting[taken:]
		if fit, err = t.fit(ctx, learner, l); err != nil {
			return nil, err
		}
	}
	return fit, nil
}

// lead returns how far the highest score lies above the next.
func lead(scores []float64) float64 {
	first, second := math.Inf(-1), math.Inf(-1)
	for _, score := range scores {
		first, second = max(first, score), max(second, min(first, score))
	}
	return first - second
}

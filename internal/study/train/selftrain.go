package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// SelfTrainingRounds is the number of equal steps in which a model takes in the test part.
const SelfTrainingRounds = 20

// MaxSkew is how many times as often as another a class may be predicted. Past that, most of what a rare class
// is given belongs to a common one, and learning from it makes the scores worse.
const MaxSkew = 3

// selfTrain adds the test documents that a fit is surest of to its training set, under the labels that it gave
// them, and fits again (Yarowsky 1995). A class that got more of them would draw ever more. So each takes in the
// same share of those that it is given, and has the same weight (as in Zou et al. 2018).
func (t *Trainer) selfTrain(ctx context.Context, learner model.Learner, l trainingSet, fit *Fitted) (_ *Fitted, err error) {
	sizes := lists.Map(byMargin(fit.Scores, len(t.Classes)), func(rows []int) int { return len(rows) + 1 })
	if slices.Max(sizes) >= MaxSkew*slices.Min(sizes) {
		return fit, nil
	}
	training, labels := slices.Clip(l.Train), slices.Clip(l.labels)
	l.uneven = true
	for round := 1; round <= SelfTrainingRounds; round++ {
		l.Train, l.labels = training, labels
		for class, surest := range byMargin(fit.Scores, len(t.Classes)) {
			for _, i := range surest[:len(surest)*round/SelfTrainingRounds] {
				l.Train, l.labels = append(l.Train, l.Test[i]), append(l.labels, class)
			}
		}
		if fit, err = t.fit(ctx, learner, l); err != nil {
			return nil, err
		}
	}
	fit.SelfTrained = true
	return fit, nil
}

// byMargin lists the rows that are predicted to be of each class, the surest first.
func byMargin(scores [][]float64, classes int) [][]int {
	rows, margins := make([][]int, classes), make([]float64, len(scores))
	for i, row := range scores {
		class := floats.MaxIdx(row)
		rows[class], margins[i] = append(rows[class], i), margin(row)
	}
	for _, own := range rows {
		slices.SortStableFunc(own, func(a, b int) int { return cmp.Compare(margins[b], margins[a]) })
	}
	return rows
}

// margin returns how far the highest score lies above the next.
func margin(scores []float64) float64 {
	first, second := math.Inf(-1), math.Inf(-1)
	for _, score := range scores {
		first, second = max(first, score), max(second, min(first, score))
	}
	return first - second
}

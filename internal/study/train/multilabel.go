package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// decideEach fits one model for each class, on whether a document has that label. Those
// that have it weigh as much as those that lack it.
func (t *Trainer) decideEach(ctx context.Context, learner model.Learner, rows []int, training model.Documents, random *rand.Rand) (model.Predictor, error) {
	var all decisions
	for _, class := range t.Classes {
		has := make([]int, len(rows))
		for i, row := range rows {
			if slices.Contains(strings.Split(t.Documents[row].Label, prediction.Separator), class) {
				has[i] = 1
			}
		}
		training.Weights = t.equalising(rows, has)
		decision, err := learner.Fit(ctx, training, model.Targets{Labels: has, Classes: 2}, random)
		if err != nil {
			return nil, err
		}
		all = append(all, decision)
	}
	if _, explains := all[0].(model.Explainer); explains {
		return explainedDecisions{all}, nil
	}
	return all, nil
}

// decisions scores each class by how far having it leads over lacking it.
type decisions []model.Predictor

func (all decisions) Scores(documents model.Documents) (scores [][]float64) {
	for class, decision := range all {
		for i, pair := range decision.Scores(documents) {
			if class == 0 {
				scores = append(scores, make([]float64, len(all)))
			}
			scores[i][class] = pair[1] - pair[0]
		}
	}
	return scores
}

type explainedDecisions struct{ decisions }

func (all explainedDecisions) Weights() (weights [][]float64) {
	return lists.Map(all.decisions, func(decision model.Predictor) []float64 { return decision.(model.Explainer).Weights()[1] })
}

// accepted names the classes whose decisions are for a document, if any is.
func (t *Trainer) accepted(scores []float64) string {
	var labels []string
	for class, score := range scores {
		if score > 0 {
			labels = append(labels, t.Classes[class])
		}
	}
	return strings.Join(labels, prediction.Separator)
}

package model

import (
	"context"
	"math/rand/v2"

	"github.com/isogloss/isogloss/internal/learn/delta"
)

type deltaLearner struct{ measure delta.Measure }

func decodeBurrows(d *Declaration) (Learner, error) { return deltaLearner{delta.Burrows}, d.Decode() }

func decodeCosine(d *Declaration) (Learner, error) { return deltaLearner{delta.Cosine}, d.Decode() }

func (l deltaLearner) Fit(_ context.Context, training Documents, y Targets, _ *rand.Rand) (Predictor, error) {
	return deltaClassifier{l.measure, delta.Profiles(training.Features, y.Labels, y.Classes, training.Weights)}, nil
}

type deltaClassifier struct {
	measure  delta.Measure
	profiles [][]float64
}

func (c deltaClassifier) Scores(documents Documents) [][]float64 {
	scores, nearness := make([][]float64, len(documents.Features.Rows)), c.measure(c.profiles)
	row := make([]float64, documents.Features.Columns)
	for i := range scores {
		scores[i] = nearness(documents.Features.DenseInto(row, i))
	}
	return scores
}

func (c deltaClassifier) Weights() [][]float64 { return c.profiles }

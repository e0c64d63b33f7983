package model

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/delta"
)

type deltaLearner struct{ measure delta.Measure }

func decodeBurrows(d *Declaration) (Learner, error) { return deltaLearner{delta.Burrows}, d.Decode() }

func decodeCosine(d *Declaration) (Learner, error) { return deltaLearner{delta.Cosine}, d.Decode() }

func (l deltaLearner) Fit(_ context.Context, training Documents, labels []int, classes int, _ *rand.Rand) (Classifier, error) {
	return deltaClassifier{l.measure, delta.Profiles(training.Features, labels, classes)}, nil
}

type deltaClassifier struct {
	measure  delta.Measure
	profiles [][]float64
}

func (c deltaClassifier) Scores(documents Documents) [][]float64 {
	scores := make([][]float64, len(documents.Features.Rows))
	for i := range scores {
		document := documents.Features.Dense(i)
		for _, profile := range c.profiles {
			scores[i] = append(scores[i], floats.Sum(c.measure(document, profile)))
		}
	}
	return scores
}

func (c deltaClassifier) Weights() [][]float64 { return c.profiles }

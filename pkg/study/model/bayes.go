package model

import (
	"context"
	"math/rand/v2"

	"github.com/isogloss/isogloss/internal/learn/bayes"
)

type bayesLearner struct {
	// Alpha is added to each feature's total in each class. The default is 1.
	Alpha float64 `yaml:"alpha"`
}

func decodeBayes(d *Declaration) (Learner, error) {
	learner := &bayesLearner{Alpha: 1}
	if err := d.Decode(learner); err != nil {
		return nil, err
	}
	if learner.Alpha < 1e-6 || learner.Alpha > 1e6 {
		return nil, d.Node.At("alpha").Errorf("alpha must be from 0.000001 to 1000000")
	}
	return learner, nil
}

func (l *bayesLearner) Fit(ctx context.Context, training Documents, y Targets, _ *rand.Rand) (Predictor, error) {
	return linearClassifier{bayes.Fit(training.Features, y.Labels, y.Classes, l.Alpha, training.Weights)}, ctx.Err()
}

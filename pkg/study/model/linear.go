package model

import (
	"context"
	"math/rand/v2"

	"github.com/isogloss/isogloss/internal/learn/linear"
)

type linearLearner struct {
	// C is the weight of the loss against the penalty. The default is 1.
	C    float64 `yaml:"c"`
	loss linear.Loss
}

func decodeLogistic(d *Declaration) (Learner, error) { return decodeLinear(d, linear.Logistic) }

func decodeSVM(d *Declaration) (Learner, error) { return decodeLinear(d, linear.SquaredHinge) }

func decodeLinear(d *Declaration, loss linear.Loss) (Learner, error) {
	learner := &linearLearner{C: 1, loss: loss}
	if err := d.Decode(learner); err != nil {
		return nil, err
	}
	if learner.C < 1e-6 || learner.C > 1e6 {
		return nil, d.Node.At("c").Errorf("c must be from 0.000001 to 1000000")
	}
	return learner, nil
}

func (l *linearLearner) Fit(ctx context.Context, training Documents, y Targets, _ *rand.Rand) (Predictor, error) {
	fitted, err := linear.Fit(ctx, training.Features, y.Labels, y.Classes, linear.Parameters{Loss: l.loss, C: l.C, Weights: training.Weights})
	return linearClassifier{fitted}, err
}

type linearClassifier struct{ model *linear.Model }

func (c linearClassifier) Scores(documents Documents) [][]float64 {
	return c.model.Scores(documents.Features)
}

func (c linearClassifier) Weights() [][]float64 { return c.model.Weights }

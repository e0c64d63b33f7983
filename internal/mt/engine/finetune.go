package engine

import (
	"context"
	"errors"
	"os"
)

// Training holds the settings of one round.
type Training struct {
	// Epochs is the number of passes over the pairs.
	Epochs int `yaml:"epochs" range:"1,1000"`
	// Batch is the number of pairs in a step.
	Batch int `yaml:"batch" range:"1,4096"`
	// LearningRate is the rate at the first step of a round.
	LearningRate float64 `yaml:"learning-rate"`
	// Seed decides the order of the pairs and the first weights.
	Seed int64 `yaml:"-"`
}

// DefaultTraining returns settings that suit a few thousand pairs.
func DefaultTraining() Training { return Training{Epochs: 1, Batch: 16, LearningRate: 0.0015} }

// Round is the outcome of fine-tuning.
type Round struct {
	Weights Weights
	// Loss is the mean training loss of a target token.
	Loss float64
	// Skipped counts the pairs that the engine could not learn from, by reason.
	Skipped map[string]int
}

// FineTune trains a model, which may be adapted already, on pairs of source and translation.
// The round's weights replace those of the model.
func (e *Engine) FineTune(ctx context.Context, from Model, pairs [][2]string, training Training) (Round, error) {
	request := map[string]any{
		"pairs": pairs, "epochs": training.Epochs, "batch": training.Batch,
		"learning_rate": training.LearningRate, "seed": training.Seed,
	}
	return remember(e, from, request, func() (Round, error) { return e.train(ctx, from, request) })
}

func (e *Engine) train(ctx context.Context, from Model, request map[string]any) (Round, error) {
	e.ForTraining()
	out, err := os.MkdirTemp("", "isogloss-round-")
	if err != nil {
		return Round{}, err
	}
	defer os.RemoveAll(out)
	request["out"] = out
	var round Round
	if err := e.ask(ctx, "fine-tune", from, request, &round); err != nil {
		return Round{}, err
	}
	names, err := listFiles(out)
	if err != nil {
		return Round{}, err
	}
	if len(names) == 0 {
		return Round{}, errors.New("the engine answered fine-tune but wrote no file to the folder named in out")
	}
	round.Weights, err = readWeights(out, names)
	return round, err
}

package train

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Tuning says how a model's options were chosen for one fit.
type Tuning struct {
	// OnDev is true if the development part was scored, and false if inner folds were.
	OnDev bool
	// Scores holds the macro F1, or the error, of each of the model's Candidates. The first of the best is Chosen.
	Scores []float64
	Chosen int
}

// tune scores each candidate on documents that are neither trained on nor in the test part.
func (t *Trainer) tune(ctx context.Context, s design.Split) (*Tuning, error) {
	inner, onDev := s.Inner(t.Documents, seed.Stream(t.Seed, "inner folds", s.Sample))
	records := make([][]prediction.Record, len(t.Model.Candidates))
	for _, each := range inner {
		// What is held out leaves the classes uneven.
		l := trainingSet{Split: each, labels: t.Labels(each.Train), uneven: true}
		if len(slices.Compact(slices.Sorted(slices.Values(l.labels)))) < len(t.Classes) {
			continue
		}
		in, err := t.inputs(ctx, l)
		if err != nil {
			return nil, err
		}
		for i, candidate := range t.Model.Candidates {
			fit, err := t.learn(ctx, candidate.Learner, l, in)
			if err != nil {
				return nil, err
			}
			records[i] = t.AppendRecords(records[i], each, fit)
		}
	}
	if records[0] == nil || !onDev && len(records[0]) < len(s.Train) {
		return nil, errors.New("`tune` holds some training texts out, so each class needs two groups or texts in every " +
			"training part; add texts, or remove `tune`")
	}
	tuning, classes := &Tuning{OnDev: onDev}, slices.Sorted(slices.Values(t.Classes))
	for _, each := range records {
		tuning.Scores = append(tuning.Scores, prediction.Cell{Target: t.Target}.Main(each, classes))
	}
	if tuning.Chosen = floats.MaxIdx(tuning.Scores); t.Target.Numeric() {
		tuning.Chosen = floats.MinIdx(tuning.Scores)
	}
	return tuning, nil
}

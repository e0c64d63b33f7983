package model

import (
	"context"
	"math/rand/v2"

	"github.com/isogloss/isogloss/internal/learn/ridge"
)

// Ridge is the kind of model that predicts a number where a spec names none.
const Ridge = "ridge"

type ridgeLearner struct {
	// Alpha is the penalty on the squared weights. The default, 0, lets each fit choose it on held-out units of its training part.
	Alpha float64 `yaml:"alpha" range:"0,1000000000"`
}

func decodeRidge(d *Declaration) (Learner, error) {
	learner := &ridgeLearner{}
	return learner, d.Decode(learner)
}

// Fit learns how the number departs from its stratum's mean, so that no feature gains by telling the strata apart.
// Each stratum then gets an intercept of its own.
func (l *ridgeLearner) Fit(ctx context.Context, training Documents, y Targets, _ *rand.Rand) (Predictor, error) {
	targets, parameters := make([][]float64, len(y.Values)), ridge.Parameters{Penalty: l.Alpha, Weights: training.Weights}
	means := training.strataMeans(func(i int) float64 { return y.Values[i].Number })
	for i, value := range y.Values {
		targets[i] = []float64{value.Number - means.of(training, i)}
	}
	if training.All != nil {
		parameters.Units = training.Units()
	}
	fitted, err := ridge.Fit(ctx, training.Features, targets, parameters)
	if err != nil {
		return nil, err
	}
	if len(means.levels) > 1 {
		scores := fitted.Scores(training.Features)
		means = training.strataMeans(func(i int) float64 { return y.Values[i].Number - scores[i][0] })
	}
	return ridgePredictor{fitted, means}, nil
}

type ridgePredictor struct {
	model      *ridge.Model
	intercepts strataMeans
}

func (p ridgePredictor) Scores(documents Documents) [][]float64 {
	scores := p.model.Scores(documents.Features)
	for i := range scores {
		scores[i][0] += p.intercepts.of(documents, i)
	}
	return scores
}

func (p ridgePredictor) Weights() [][]float64 { return p.model.Weights }

// strataMeans holds the mean of something in each stratum, and in all.
type strataMeans struct {
	levels map[string]float64
	all    float64
}

func (d Documents) stratum(i int) string {
	if d.All == nil {
		return ""
	}
	return d.All[d.Rows[i]].Stratum
}

func (d Documents) strataMeans(value func(i int) float64) strataMeans {
	m, sizes := strataMeans{levels: map[string]float64{}}, map[string]float64{}
	for i := range d.Features.Rows {
		sizes[d.stratum(i)]++
		m.levels[d.stratum(i)] += value(i)
		m.all += value(i) / float64(len(d.Features.Rows))
	}
	for stratum, size := range sizes {
		m.levels[stratum] /= size
	}
	return m
}

func (m strataMeans) of(d Documents, i int) float64 {
	if mean, trained := m.levels[d.stratum(i)]; trained {
		return mean
	}
	return m.all
}

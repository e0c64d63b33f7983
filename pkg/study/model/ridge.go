package model

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/learn/ridge"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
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
	strata := training.strata()
	numbers := lists.Map(y.Values, func(value corpus.Value) float64 { return value.Number })
	means, centred := newStrataMeans(strata, numbers), slices.Clone(numbers)
	for stratum, own := range strata {
		mean := means.levels[stratum]
		for _, i := range own {
			centred[i] -= mean
		}
	}
	parameters := ridge.Parameters{Penalty: l.Alpha, Weights: training.Weights}
	if training.All != nil {
		parameters.Units = training.Units()
	}
	x, scales := training.Features, []float64(nil)
	if len(strata) > 1 {
		scales = withinScales(x, strata)
		x = scaled(x, scales)
	}
	fitted, err := ridge.Fit(ctx, x, [][]float64{centred}, parameters)
	if err != nil {
		return nil, err
	}
	p := ridgePredictor{fitted, means, [][]float64{slices.Clone(fitted.Weights[0])}}
	if scales != nil {
		floats.Mul(fitted.Weights[0], scales)
		for i, score := range fitted.Scores(training.Features) {
			numbers[i] -= score[0]
		}
		p.intercepts = newStrataMeans(strata, numbers)
	}
	return p, nil
}

// withinScales returns what makes each feature vary as much within the strata as it did in all. Otherwise the
// penalty would fall hardest on the features sought: where the strata differ in the number, they differ in those too.
func withinScales(x *matrix.Matrix, strata map[string][]int) []float64 {
	const leastWithin = 0.05 // as a share of the variance, for a feature that only tells the strata apart
	n, totals, between := float64(len(x.Rows)), x.Totals(matrix.Range(len(x.Rows))), make([]float64, x.Columns)
	for _, stratum := range slices.Sorted(maps.Keys(strata)) {
		size := float64(len(strata[stratum]))
		for column, sum := range x.Totals(strata[stratum]) {
			offset := sum/size - totals[column]/n
			between[column] += offset * offset * size / n
		}
	}
	_, variances := x.Moments()
	scales := slices.Repeat([]float64{1}, x.Columns)
	for column, variance := range variances {
		if variance > 0 {
			scales[column] = 1 / math.Sqrt(max(leastWithin, 1-between[column]/variance))
		}
	}
	return scales
}

// scaled returns a copy of a matrix with each column multiplied.
func scaled(x *matrix.Matrix, scales []float64) *matrix.Matrix {
	x = x.Take(matrix.Range(len(x.Rows)), matrix.Range(x.Columns))
	for _, row := range x.Rows {
		for k, column := range row.Columns {
			row.Values[k] *= float32(scales[column])
		}
	}
	floats.Mul(x.Offset, scales[:len(x.Offset)])
	return x
}

type ridgePredictor struct {
	model      *ridge.Model
	intercepts strataMeans
	// weights are those of the features as they were scaled, so that one that marks a stratum does not stand out.
	weights [][]float64
}

func (p ridgePredictor) Scores(documents Documents) [][]float64 {
	scores := p.model.Scores(documents.Features)
	for i := range scores {
		scores[i][0] += p.intercepts.of(documents, i)
	}
	return scores
}

func (p ridgePredictor) Weights() [][]float64 { return p.weights }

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

// strata returns the documents of each stratum.
func (d Documents) strata() map[string][]int {
	if d.stratum(0) == "" {
		return map[string][]int{"": matrix.Range(len(d.Features.Rows))}
	}
	strata := map[string][]int{}
	for i := range d.Features.Rows {
		strata[d.stratum(i)] = append(strata[d.stratum(i)], i)
	}
	return strata
}

func newStrataMeans(strata map[string][]int, values []float64) strataMeans {
	m := strataMeans{levels: map[string]float64{}, all: stat.Mean(values, nil)}
	for stratum, own := range strata {
		sum := 0.0
		for _, i := range own {
			sum += values[i]
		}
		m.levels[stratum] = sum / float64(len(own))
	}
	return m
}

func (m strataMeans) of(d Documents, i int) float64 {
	if mean, trained := m.levels[d.stratum(i)]; trained {
		return mean
	}
	return m.all
}

// Package ridge fits ridge regression (Hoerl and Kennard 1970) for one output or many, and
// chooses its penalty by cross-validation over independent units.
//
// The solver is Lanczos's, on the normal equations or on their dual, whichever are fewer. One
// Krylov space serves every penalty (Frommer and Maass 1999), and one pass over the matrix
// serves 16 systems: 15 inner folds and the final fit, or as many outputs.
package ridge

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/learn/linear"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// The residuals, relative to the right side, at which a fit is done and a penalty can be judged.
const (
	tolerance      = 1e-5
	roughTolerance = 3e-3
)

// Parameters set the objective Σ weight·|y − Wx − b|² + Penalty·|W|², as scikit-learn's Ridge has it.
type Parameters struct {
	// Penalty, if 0, is chosen as the power of √10 with the least squared error on held-out units.
	Penalty float64
	// Weights has one for each row. If it is nil, all are 1.
	Weights []float64
	// Units numbers each row's unit from 0, without gaps. Inner folds keep a unit together. If it is nil, each row is its own.
	Units []int
}

// Model has a row of weights and an intercept for each output. Its Scores are its predictions.
type Model struct {
	linear.Model
	Penalty float64
}

// Fit trains a model on at least one row. Each output has a value for each row.
func Fit(ctx context.Context, x *matrix.Matrix, outputs [][]float64, parameters Parameters) (*Model, error) {
	p := newProblem(x, parameters.Weights)
	m := &Model{Penalty: parameters.Penalty}
	var search *lanczos
	if m.Penalty == 0 {
		m.Penalty, search = p.choosePenalty(ctx, outputs, innerFolds(parameters.Units, len(x.Rows)))
	}
	if search != nil && len(outputs) == 1 { // the search's last lane has come most of the way
		search.first = len(search.spaces) - 1
		m.Weights = search.coefficients(ctx, m.Penalty)
	}
	for batch := range slices.Chunk(outputs[len(m.Weights):], lanes) {
		m.Weights = append(m.Weights, newLanczos(p.fold(nil, len(batch)).system(), batch).coefficients(ctx, m.Penalty)...)
	}
	for k, y := range outputs {
		weights := m.Weights[k]
		centre := floats.Dot(p.means, weights) + floats.Dot(x.Offset, weights[:len(x.Offset)])
		m.Intercepts = append(m.Intercepts, stat.Mean(y, p.weights)-centre)
	}
	return m, ctx.Err()
}

// innerFolds assigns the units in turn to the folds, and leaves one lane for all rows.
func innerFolds(units []int, rows int) []uint8 {
	const count = lanes - 1
	if units == nil {
		units = matrix.Range(rows)
	}
	folds := make([]uint8, rows)
	for i, unit := range units {
		folds[i] = uint8(unit % count)
	}
	return folds
}

// choosePenalty lowers the penalty from one that leaves next to nothing of the features, until the error
// has stopped falling. Small penalties take the most steps, so it tries no more of them than it must.
// The last lane of its solver, if it needed one, leaves out no row.
func (p *problem) choosePenalty(ctx context.Context, outputs [][]float64, folds []uint8) (float64, *lanczos) {
	const clearlyWorse, barelyBetter = 1.05, 0.999
	count := int(slices.Max(folds)) + 2
	if count < 3 || p.trace == 0 {
		return 1, nil
	}
	f, y := p.fold(folds, count), sketch(outputs, count)
	solver := newLanczos(f.system(), y)
	truth, weights := make([][]float64, count), make([][]float64, count) // of each lane's fold
	for i, fold := range folds {
		truth[fold], weights[fold] = append(truth[fold], y[fold][i]), append(weights[fold], p.weights[i])
	}
	for l := range truth {
		floats.AddConst(-f.mean(l, y[l]), truth[l])
	}
	rowSquare := p.trace / floats.Sum(p.weights)
	best, least := 0.0, math.Inf(1)
	for power := math.Ceil(2 * math.Log10(10*p.trace)); ctx.Err() == nil; power-- {
		penalty, loss := math.Pow(10, power/2), 0.0
		solver.converge(ctx, penalty, roughTolerance)
		for l, k := range solver.spaces {
			for i, predicted := range k.combine(make([]float32, len(truth[l])), k.heldOut, penalty) {
				miss := truth[l][i] - float64(predicted)
				loss += weights[l][i] * miss * miss
			}
		}
		levelled := penalty <= rowSquare && loss >= barelyBetter*least
		if loss < least {
			best, least = penalty, loss
		}
		if levelled || loss > clearlyWorse*least || penalty < rowSquare/1000 {
			break
		}
	}
	return best, solver
}

// sketch returns one output for each fold: the sum of all outputs, each with a random sign. Its
// squared error is on average that of all outputs together.
func sketch(outputs [][]float64, folds int) [][]float64 {
	if len(outputs) == 1 {
		return slices.Repeat(outputs, folds)
	}
	random, sums := rand.New(rand.NewPCG(1, 1)), make([][]float64, folds)
	for l := range sums {
		sums[l] = make([]float64, len(outputs[0]))
		for _, y := range outputs {
			floats.AddScaled(sums[l], float64(2*random.IntN(2)-1), y)
		}
	}
	return sums
}

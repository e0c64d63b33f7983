package stats

import (
	"math"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
)

// Softmax turns scores, times an inverse temperature β, into probabilities.
func Softmax(scores []float64, beta float64) []float64 {
	probabilities := floats.ScaleTo(make([]float64, len(scores)), beta, scores)
	highest := floats.Max(probabilities)
	for i, scaled := range probabilities {
		probabilities[i] = math.Exp(scaled - highest)
	}
	floats.Scale(1/floats.Sum(probabilities), probabilities)
	return probabilities
}

// weigh lowers some scores so that the highest is 0, and returns their Softmax up to a factor, to five digits.
func weigh(scores []float64, beta float64, room []float64) (lowered, weights []float64) {
	lowered, weights = room[:len(scores)], room[len(scores):][:len(scores)]
	f64.AddScalar(lowered, scores, -f64.Max(scores))
	f64.Scale(weights, lowered, beta)
	f64.ExpInPlace(weights)
	return lowered, weights
}

// Likeliest returns the highest probability of a Softmax, to five digits. Room is twice as long as the scores.
func Likeliest(scores []float64, beta float64, room []float64) float64 {
	_, weights := weigh(scores, beta, room)
	return f64.Max(weights) / f64.Sum(weights)
}

// Calibrate returns the inverse temperature under which held-out scores give the true labels the
// highest likelihood. As in Platt scaling, a label counts as less than certain where it
// rests on few independent units, so that a short run without errors proves little.
func Calibrate(scores [][]float64, labels []int, units int) float64 {
	certainty := float64(units+1) / float64(units+2)
	// One number is fitted, for which an even sample of so many rows, or of so many scores, is ample.
	const ampleRows, ampleScores = 3000, 20_000
	var room []float64
	sample := len(scores)
	if sample > 0 {
		room, sample = make([]float64, 2*len(scores[0])), min(sample, max(ampleRows, ampleScores/len(scores[0])))
	}
	derivatives := func(beta float64) (slope, curvature float64) {
		for k := range sample {
			i := k * len(scores) / sample
			row, weights := weigh(scores[i], beta, room)
			own, total := row[labels[i]], f64.Sum(weights)
			f64.Mul(weights, weights, row)
			others, expected := (f64.Sum(row)-own)/float64(len(row)-1), f64.Sum(weights)/total
			slope += certainty*own + (1-certainty)*others - expected
			curvature += max(0, f64.DotProduct(weights, row)/total-expected*expected)
		}
		return slope, curvature
	}
	// The likelihood is concave, so its slope crosses 0 once. Newton's step is taken where it stays within the bounds on that.
	const mostSteps, precision = 100, 1e-5
	low, high, beta := 1e-6, 1e6, 1.0
	for step, last := 0, 0.0; step < mostSteps && math.Abs(beta-last) > precision*beta; step++ {
		slope, curvature := derivatives(beta)
		if last = beta; slope > 0 {
			low = beta
		} else {
			high = beta
		}
		if beta += slope / curvature; !(low <= beta && beta <= high) {
			beta = math.Sqrt(low * high)
		}
	}
	return beta
}

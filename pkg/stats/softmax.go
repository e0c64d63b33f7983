package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Softmax turns scores, times an inverse temperature β, into probabilities.
func Softmax(scores []float64, beta float64) []float64 {
	return softmax(make([]float64, len(scores)), scores, beta)
}

func softmax(probabilities, scores []float64, beta float64) []float64 {
	floats.ScaleTo(probabilities, beta, scores)
	highest := floats.Max(probabilities)
	for i, scaled := range probabilities {
		probabilities[i] = math.Exp(scaled - highest)
	}
	floats.Scale(1/floats.Sum(probabilities), probabilities)
	return probabilities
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
		room, sample = make([]float64, len(scores[0])), min(sample, max(ampleRows, ampleScores/len(scores[0])))
	}
	derivatives := func(beta float64) (slope, curvature float64) {
		for k := range sample {
			i := k * len(scores) / sample
			row := scores[i]
			own, probabilities := row[labels[i]], softmax(room, row, beta)
			others, expected := (floats.Sum(row)-own)/float64(len(row)-1), floats.Dot(probabilities, row)
			slope += certainty*own + (1-certainty)*others - expected
			for class, score := range row {
				curvature += probabilities[class] * (score - expected) * (score - expected)
			}
		}
		return slope, curvature
	}
	// The likelihood is concave, so its slope crosses 0 once. Newton's step is taken where it stays within the bounds on that.
	const mostSteps, precision = 100, 1e-7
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

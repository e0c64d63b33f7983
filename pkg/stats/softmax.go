package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Softmax turns scores, times a sharpness, into probabilities.
func Softmax(scores []float64, sharpness float64) []float64 {
	probabilities := floats.ScaleTo(make([]float64, len(scores)), sharpness, scores)
	total := floats.LogSumExp(probabilities)
	for i, scaled := range probabilities {
		probabilities[i] = math.Exp(scaled - total)
	}
	return probabilities
}

// Calibrate returns the sharpness under which held-out scores give the true labels the
// highest likelihood. As in Platt scaling, a label counts as less than certain where it
// rests on few independent units, so that a short run without errors proves little.
func Calibrate(scores [][]float64, labels []int, units int) float64 {
	certainty := float64(units+1) / float64(units+2)
	slope := func(sharpness float64) (sum float64) {
		for i, row := range scores {
			own := row[labels[i]]
			others := (floats.Sum(row) - own) / float64(len(row)-1)
			sum += certainty*own + (1-certainty)*others - floats.Dot(Softmax(row, sharpness), row)
		}
		return sum
	}
	// The likelihood is concave, so its slope crosses 0 once.
	low, high := 1e-6, 1e6
	for range 40 {
		if middle := math.Sqrt(low * high); slope(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

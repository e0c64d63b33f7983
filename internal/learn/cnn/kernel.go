package cnn

import "math"

// lanes is the number of filters that are pooled side by side.
const lanes = 16

// peaks holds some filters' highest sums, and the first windows that gave them.
type peaks struct {
	sums    [lanes]float32
	windows [lanes]int32
}

// poolPortable finds the peaks of the first n filters. A word's projections begin at its start,
// and those for the next offset lie filters further on.
func poolPortable(best *peaks, projections []float32, starts []int32, filters, n int) {
	for filter := range n {
		best.sums[filter], best.windows[filter] = float32(math.Inf(-1)), 0
	}
	for at := range len(starts) - width + 1 {
		left, middle, right := projections[starts[at]:][:n], projections[int(starts[at+1])+filters:][:n], projections[int(starts[at+2])+2*filters:][:n]
		for filter, highest := range best.sums[:n] {
			if sum := left[filter] + middle[filter] + right[filter]; sum > highest {
				best.sums[filter], best.windows[filter] = sum, int32(at)
			}
		}
	}
}

const meanDecay, squareDecay, adamEpsilon = 0.9, 0.999, 1e-8

// adamPortable moves the two moments towards the gradient, and the values along them.
func adamPortable(values, gradient, mean, square []float32, rate float32) {
	for i, slope := range gradient {
		mean[i] += (1 - meanDecay) * (slope - mean[i])
		square[i] += (1 - squareDecay) * (slope*slope - square[i])
		values[i] -= rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + adamEpsilon)
	}
}

package linear

import (
	"math"
	"sync"
)

// Loss is what a row costs, given its margin y·w·x.
type Loss int

// The losses.
const (
	// Logistic is that of logistic regression: log(1 + exp(−margin)).
	Logistic Loss = iota
	// SquaredHinge is that of a linear SVM: max(0, 1 − margin)².
	SquaredHinge
)

// maxCurvature returns the highest curvature.
func (l Loss) maxCurvature() float64 {
	if l == Logistic {
		return 0.25
	}
	return 2
}

// sigmoidTable holds 1 / (1 + exp(margin)) at even steps from −reach to reach. Between them a
// straight line is right to 3e-6, at a fifth of the cost.
type sigmoidTable [2*reach*stepsInOne + 2]float32

const reach, stepsInOne = 20, 64

var sigmoids = sync.OnceValue(func() *sigmoidTable {
	var table sigmoidTable
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(float64(i)/stepsInOne-reach)))
	}
	return &table
})

func (t *sigmoidTable) at(margin float32) float32 {
	place := (margin + reach) * stepsInOne
	if !(place > 0) {
		return 1
	} else if place >= 2*reach*stepsInOne {
		return 0
	}
	i := int(place)
	return t[i] + (place-float32(i))*(t[i+1]-t[i])
}

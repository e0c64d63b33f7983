package linear

import (
	"math"

	"github.com/tphakala/simd/f32"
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

// sigmoids holds the logistic function at even steps from −reach to reach. Between them a
// straight line is right to 3e-6, at a fifth of the cost.
var sigmoids = func() (table [2*reach*stepsInOne + 2]float32) {
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(reach-float64(i)/stepsInOne)))
	}
	return table
}()

const reach, stepsInOne = 20, 64

// sigmoid replaces some values by their logistic function.
func sigmoid(values []float32) {
	if len(values) >= 8 { // or the kernel would take each alone
		f32.SigmoidInPlace(values)
		return
	}
	for k, value := range values {
		switch place := (value + reach) * stepsInOne; {
		case !(place > 0):
			values[k] = 0
		case place >= 2*reach*stepsInOne:
			values[k] = 1
		default:
			i := int(place)
			values[k] = sigmoids[i] + (place-float32(i))*(sigmoids[i+1]-sigmoids[i])
		}
	}
}

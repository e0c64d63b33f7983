package table

import (
	"math"
	"strconv"
)

// Chance returns a p-value with three significant digits, or a missing value if it is NaN.
func Chance(p float64) Cell {
	if math.IsNaN(p) {
		return Cell{}
	}
	return Cell{Text: strconv.FormatFloat(max(p, 1e-300), 'g', 3, 64), Number: true}
}

// P returns a p-value as a sentence has it: "p = 0.012", or "p < 0.001".
func P(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return "p = " + Chance(p).Text
}

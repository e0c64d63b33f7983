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
	return Cell{Text: strconv.FormatFloat(p, 'g', 3, 64), Number: true}
}

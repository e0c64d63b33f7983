package dense

import "github.com/tphakala/simd/f32"

// Padded returns the least length from a given one on that AddRows takes at full speed.
func Padded(length int) int { return (length + 15) &^ 15 }

// AddRows adds some rows to out, each so many times. They lie one after another, and are as long as out.
// Meanwhile it fetches as many that follow them, for a caller who works through a matrix.
func AddRows(out, rows, times []float32) {
	done := addFours(out, rows[:len(times)*len(out)], times)
	for i, each := range times[done:] {
		f32.AddScaled(out, each, rows[(done+i)*len(out):][:len(out)])
	}
}

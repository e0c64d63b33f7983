//go:build !purego

package cnn

import "golang.org/x/sys/cpu"

// poolFilters is poolPortable, but needs lanes values to spare at the end of projections.
func poolFilters(best *peaks, projections []float32, starts []int32, filters, n int) {
	if !cpu.X86.HasAVX2 {
		poolPortable(best, projections, starts, filters, n)
		return
	}
	poolAVX2(best, projections, starts, filters)
}

func adamUpdate(values, gradient, mean, square []float32, rate float32) {
	done := 0
	if cpu.X86.HasAVX2 && len(gradient) >= 4 {
		done = len(gradient) &^ 3
		adamAVX2(&values[0], &gradient[0], &mean[0], &square[0], done, &[4]float32{1 - meanDecay, 1 - squareDecay, adamEpsilon, rate})
	}
	adamPortable(values[done:], gradient[done:], mean[done:], square[done:], rate)
}

//go:noescape
func poolAVX2(best *peaks, projections []float32, starts []int32, filters int)

//go:noescape
func adamAVX2(values, gradient, mean, square *float32, n int, constants *[4]float32)

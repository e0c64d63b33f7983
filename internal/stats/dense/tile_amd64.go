//go:build !purego

package dense

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// supported lists what this processor can run, the fastest first.
var supported = func() (kernels []kernel) {
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, tile512)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		kernels = append(kernels, tile256)
	}
	return append(kernels, nil)
}()

func tile512(rows, queries [TileQueries]*float32, panel *float32, dimensions int)
func tile256(rows, queries [TileQueries]*float32, panel *float32, dimensions int)

// Prefetch asks the processor to fetch some values that will soon be needed.
func Prefetch[T any](values []T) {
	var value T
	prefetch(unsafe.Pointer(unsafe.SliceData(values)), len(values)*int(unsafe.Sizeof(value)))
}

//go:noescape
func prefetch(start unsafe.Pointer, bytes int)

// addFours does what it can of AddRows, and returns the number of rows. Memory sets its speed, so
// wider registers would not help.
func addFours(out, rows, times []float32) int {
	if !cpu.X86.HasFMA || len(times) < 4 || len(out) == 0 || len(out) != Padded(len(out)) {
		return 0
	}
	addFours256(out, rows, times[:len(times)&^3])
	return len(times) &^ 3
}

//go:noescape
func addFours256(out, rows, times []float32)

// gather and scatter do what they can of the work of Gather and Scatter, and return the number of places.
// They stop at one outside the table.
func gather(strip, table []float32, places []int32, times []float32) int {
	if !cpu.X86.HasFMA {
		return 0
	}
	return gather256(strip, table, places, times)
}

func scatter(strip, table []float32, places []int32, times []float32) int {
	if !cpu.X86.HasFMA {
		return 0
	}
	return scatter256(strip, table, places, times)
}

//go:noescape
func gather256(strip, table []float32, places []int32, times []float32) int

//go:noescape
func scatter256(strip, table []float32, places []int32, times []float32) int

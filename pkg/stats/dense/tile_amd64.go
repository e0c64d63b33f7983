//go:build !purego

package dense

import "golang.org/x/sys/cpu"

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

// Prefetch asks the processor to fetch a vector that will soon be needed.
//
//go:noescape
func Prefetch(values []float32)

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

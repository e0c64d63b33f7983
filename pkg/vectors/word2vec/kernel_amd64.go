//go:build !purego

package word2vec

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// register is the number of float32 values in the widest vector register.
var register = map[bool]int{false: lanes, true: 2 * lanes}[hasAVX2 && cpu.X86.HasAVX512F]

func step(hidden, gradient, output []float32, b *batch, rate float32) {
	if !hasAVX2 {
		stepPortable(hidden, gradient, output, b, rate)
		return
	}
	stepAVX2(&hidden[0], &gradient[0], &output[0], len(hidden), b, rate, register > lanes && len(hidden)%(2*lanes) == 0)
}

// prefetch asks the processor to fetch some rows of a matrix.
func prefetch(matrix []float32, width int, rows []uint32) {
	if len(rows) > 0 {
		prefetchRows(&matrix[0], width, &rows[0], len(rows))
	}
}

func gather(sum, matrix []float32, rows []uint32, scale float32) {
	if !hasAVX2 {
		gatherPortable(sum, matrix, rows, scale)
		return
	}
	gatherAVX2(&sum[0], &matrix[0], len(sum), &rows[0], len(rows), scale)
}

func scatter(gradient, matrix []float32, rows []uint32) {
	if !hasAVX2 {
		scatterPortable(gradient, matrix, rows)
		return
	}
	scatterAVX2(&gradient[0], &matrix[0], len(gradient), &rows[0], len(rows))
}

//go:noescape
func stepAVX2(hidden, gradient, output *float32, width int, b *batch, rate float32, wide bool)

//go:noescape
func prefetchRows(matrix *float32, width int, rows *uint32, count int)

//go:noescape
func gatherAVX2(sum, matrix *float32, width int, rows *uint32, count int, scale float32)

//go:noescape
func scatterAVX2(gradient, matrix *float32, width int, rows *uint32, count int)

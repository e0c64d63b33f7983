//go:build !purego

package word2vec

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// step is stepPortable, and also asks the processor to fetch the next batch's rows.
func step(hidden, gradient, output []float32, b, next *batch, rate float32) {
	if !hasAVX2 {
		stepPortable(hidden, gradient, output, b, rate)
		return
	}
	stepAVX2(&hidden[0], &gradient[0], &output[0], len(hidden), b, next, rate)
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
func stepAVX2(hidden, gradient, output *float32, width int, b, next *batch, rate float32)

//go:noescape
func gatherAVX2(sum, matrix *float32, width int, rows *uint32, count int, scale float32)

//go:noescape
func scatterAVX2(gradient, matrix *float32, width int, rows *uint32, count int)

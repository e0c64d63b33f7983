//go:build !amd64 || purego

package word2vec

func step(hidden, gradient, output []float32, b, _ *batch, rate float32) {
	stepPortable(hidden, gradient, output, b, rate)
}

func gather(sum, matrix []float32, rows []uint32, scale float32) {
	gatherPortable(sum, matrix, rows, scale)
}

func scatter(gradient, matrix []float32, rows []uint32) {
	scatterPortable(gradient, matrix, rows)
}

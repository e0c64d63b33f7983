//go:build !amd64 || purego

package word2vec

const register = lanes

func step(hidden, gradient, output []float32, b *batch, rate float32) {
	stepPortable(hidden, gradient, output, b, rate)
}

func prefetch([]float32, int, []uint32) {}

func gather(sum, matrix []float32, rows []uint32, scale float32) {
	gatherPortable(sum, matrix, rows, scale)
}

func scatter(gradient, matrix []float32, rows []uint32) {
	scatterPortable(gradient, matrix, rows)
}

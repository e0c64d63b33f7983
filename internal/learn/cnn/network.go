package cnn

import (
	"math"
	"math/rand/v2"

	"github.com/tphakala/simd/f32"
)

// width is the number of words that a filter sees.
const width = 3

// unknown is the embedding row that stays zero: it pads, and stands for words not learned.
const unknown = 0

// network holds all parameters, or their gradients, or their moments.
type network struct {
	dimensions, filters, classes int

	embeddings []float32 // [row][dimension]
	// layers is the storage of the four slices below it.
	layers     []float32
	kernels    []float32 // [offset][filter][dimension]
	filterBias []float32
	output     []float32 // [class][filter]
	classBias  []float32
}

func newNetwork(rows, dimensions, filters, classes int) *network {
	n := &network{dimensions: dimensions, filters: filters, classes: classes, embeddings: make([]float32, rows*dimensions)}
	n.layers = make([]float32, width*filters*dimensions+filters+classes*filters+classes)
	rest := n.layers
	take := func(size int) (part []float32) {
		part, rest = rest[:size:size], rest[size:]
		return part
	}
	n.kernels, n.filterBias, n.output, n.classBias = take(width*filters*dimensions), take(filters), take(classes*filters), take(classes)
	return n
}

func (n *network) rows() int { return len(n.embeddings) / n.dimensions }

func (n *network) zeros() *network { return newNetwork(n.rows(), n.dimensions, n.filters, n.classes) }

func (n *network) copyFrom(other *network) {
	copy(n.embeddings, other.embeddings)
	copy(n.layers, other.layers)
}

func (n *network) embedding(row int32) []float32 {
	return n.embeddings[int(row)*n.dimensions:][:n.dimensions]
}

func (n *network) kernel(offset, filter int) []float32 {
	return n.kernels[(offset*n.filters+filter)*n.dimensions:][:n.dimensions]
}

const embeddingRange, startSize = 0.05, 0.05

// startFrom copies in the given vectors, scaled together so that their values have a
// root mean square of startSize whatever tool made them.
func (n *network) startFrom(vectors [][]float32, rows []int32) {
	var started []int32
	squares := 0.0
	for id, vector := range vectors[:min(len(vectors), len(rows))] {
		if vector != nil && rows[id] != unknown {
			copy(n.embedding(rows[id]), vector)
			started, squares = append(started, rows[id]), squares+float64(f32.SumOfSquares(vector))
		}
	}
	if squares == 0 {
		return
	}
	scale := float32(startSize * math.Sqrt(float64(len(started)*n.dimensions)/squares))
	for _, row := range started {
		f32.Scale(n.embedding(row), n.embedding(row), scale)
	}
}

// randomize draws the layers as Glorot and Bengio (2010) do.
func (n *network) randomize(random *rand.Rand) {
	uniform := func(values []float32, limit float64) {
		for i := range values {
			values[i] = float32(limit) * (2*random.Float32() - 1)
		}
	}
	uniform(n.embeddings[n.dimensions:], embeddingRange)
	uniform(n.kernels, math.Sqrt(6/float64(width*(n.dimensions+n.filters))))
	uniform(n.output, math.Sqrt(6/float64(n.filters+n.classes)))
}

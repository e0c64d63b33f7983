package cnn

import (
	"math"

	"github.com/tphakala/simd/f32"
)

// gradient has embeddings only for the touched rows, in their order, and is zero in the others.
type gradient struct {
	*network
	touched []int32
	// places holds one more than each row's position in touched, or 0.
	places []int32
}

func newGradient(n *network) *gradient {
	return &gradient{network: newNetwork(0, n.dimensions, n.filters, n.classes), places: make([]int32, n.rows())}
}

// add adds a share of the gradient of a document's cross-entropy. Only the best window
// of each filter has any, so the cost beyond the forward pass does not grow with the document.
func (g *gradient) add(p *pass, document []int32, label int, share float32) {
	pooledGradient := make([]float32, g.filters)
	for class, logProbability := range p.forward(document) {
		miss := float32(math.Exp(logProbability)) * share
		if class == label {
			miss -= share
		}
		g.classBias[class] += miss
		f32.AddScaled(g.output[class*g.filters:][:g.filters], miss, p.pooled)
		f32.AddScaled(pooledGradient, miss, p.output[class*g.filters:][:g.filters])
	}
	for filter, slope := range pooledGradient {
		if p.pooled[filter] == 0 {
			continue
		}
		g.filterBias[filter] += slope
		for offset, row := range document[p.windows[filter]:][:width] {
			if row != unknown {
				f32.AddScaled(g.kernel(offset, filter), slope, p.embedding(row))
				f32.AddScaled(g.touch(row), slope, p.kernel(offset, filter))
			}
		}
	}
}

func (g *gradient) touch(row int32) []float32 {
	if g.places[row] == 0 {
		g.touched, g.embeddings = append(g.touched, row), append(g.embeddings, make([]float32, g.dimensions)...)
		g.places[row] = int32(len(g.touched))
	}
	return g.embedding(g.places[row] - 1)
}

func (g *gradient) reset() {
	for _, row := range g.touched {
		g.places[row] = 0
	}
	g.touched, g.embeddings = g.touched[:0], g.embeddings[:0]
	clear(g.layers)
}

// adam is the optimiser of Kingma and Ba (2015). It leaves alone the embedding rows that have no gradient.
type adam struct {
	rate         float64
	steps        float64
	mean, square *network
}

func (a *adam) step(n *network, g *gradient) {
	a.steps++
	rate := float32(a.rate * math.Sqrt(1-math.Pow(squareDecay, a.steps)) / (1 - math.Pow(meanDecay, a.steps)))
	adamUpdate(n.layers, g.layers, a.mean.layers, a.square.layers, rate)
	for i, row := range g.touched {
		adamUpdate(n.embedding(row), g.embedding(int32(i)), a.mean.embedding(row), a.square.embedding(row), rate)
	}
}

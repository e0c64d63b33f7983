package cnn

import (
	"math"

	"github.com/tphakala/simd/f32"
)

// gradient is zero in all embedding rows but the touched ones.
type gradient struct {
	*network
	touched   []int32
	isTouched []bool
}

func newGradient(n *network) *gradient {
	return &gradient{network: n.zeros(), isTouched: make([]bool, n.rows())}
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
	if !g.isTouched[row] {
		g.isTouched[row], g.touched = true, append(g.touched, row)
	}
	return g.embedding(row)
}

func (g *gradient) reset() {
	for _, row := range g.touched {
		clear(g.embedding(row))
		g.isTouched[row] = false
	}
	g.touched = g.touched[:0]
	clear(g.layers)
}

// adam is the optimiser of Kingma and Ba (2015). It leaves alone the embedding rows that have no gradient.
type adam struct {
	rate         float64
	steps        float64
	mean, square *network
}

const meanDecay, squareDecay, adamEpsilon = 0.9, 0.999, 1e-8

func (a *adam) step(n *network, g *gradient) {
	a.steps++
	rate := float32(a.rate * math.Sqrt(1-math.Pow(squareDecay, a.steps)) / (1 - math.Pow(meanDecay, a.steps)))
	adamUpdate(n.layers, g.layers, a.mean.layers, a.square.layers, rate)
	for _, row := range g.touched {
		adamUpdate(n.embedding(row), g.embedding(row), a.mean.embedding(row), a.square.embedding(row), rate)
	}
}

func adamUpdate(values, gradient, mean, square []float32, rate float32) {
	for i, slope := range gradient {
		mean[i] += (1 - meanDecay) * (slope - mean[i])
		square[i] += (1 - squareDecay) * (slope*slope - square[i])
		values[i] -= rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + adamEpsilon)
	}
}

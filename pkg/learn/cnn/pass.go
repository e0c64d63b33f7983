package cnn

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
)

// pass runs documents through a network whose parameters stay the same until reset.
// The convolution is linear in each word, so a word is projected on the kernels once,
// and a window then costs two additions a filter.
type pass struct {
	*network
	projections []float32 // [word met][offset][filter]
	starts      []int32   // by row, into projections; 0 for a word not met
	met         []int32

	// Of the last document: each filter's output, and the window that gave it.
	pooled  []float32
	windows []int
}

func newPass(n *network) *pass {
	return &pass{
		network: n, projections: make([]float32, 1), starts: make([]int32, n.rows()),
		pooled: make([]float32, n.filters), windows: make([]int, n.filters),
	}
}

func (p *pass) reset() {
	for _, row := range p.met {
		p.starts[row] = 0
	}
	p.met, p.projections = p.met[:0], p.projections[:1]
}

func (p *pass) project(document []int32) {
	size := width * p.filters
	for _, row := range document {
		if p.starts[row] != 0 {
			continue
		}
		start := len(p.projections)
		p.starts[row], p.met = int32(start), append(p.met, row)
		p.projections = slices.Grow(p.projections, size)[:start+size]
		f32.DotProductStrided(p.projections[start:], p.kernels, p.embedding(row), size, p.dimensions, p.dimensions)
	}
}

// pool finds each filter's best window. The ReLU is applied after the maximum, which is the same.
func (p *pass) pool(document []int32) {
	pooled, windows, projections, starts := p.pooled, p.windows[:len(p.pooled)], p.projections, p.starts
	n := len(pooled)
	for filter := range pooled {
		pooled[filter] = float32(math.Inf(-1))
	}
	a, b := int(starts[document[0]]), int(starts[document[1]])
	for at, row := range document[width-1:] {
		c := int(starts[row])
		left, middle, right := projections[a:][:n], projections[b+n:][:n], projections[c+2*n:][:n]
		for filter, best := range pooled {
			if sum := left[filter] + middle[filter] + right[filter]; sum > best {
				pooled[filter], windows[filter] = sum, at
			}
		}
		a, b = b, c
	}
	for filter, bias := range p.filterBias {
		pooled[filter] = max(0, pooled[filter]+bias)
	}
}

// forward returns the log-probabilities of a document of at least width rows.
func (p *pass) forward(document []int32) []float64 {
	p.project(document)
	p.pool(document)
	logits := make([]float64, p.classes)
	for class := range logits {
		logits[class] = float64(p.classBias[class] + f32.DotProduct(p.output[class*p.filters:][:p.filters], p.pooled))
	}
	floats.AddConst(-floats.LogSumExp(logits), logits)
	return logits
}

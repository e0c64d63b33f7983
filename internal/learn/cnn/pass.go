package cnn

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/stats/dense"
)

// pass runs documents through a network whose parameters stay the same until reset.
// The convolution is linear in each word, so a word is projected on the kernels once,
// and a window then costs two additions a filter.
type pass struct {
	*network
	packed      dense.Vectors // the kernels
	projections []float32     // [word met][offset][filter]
	starts      []int32       // by row, into projections; 0 for a word not met
	met         []int32
	fresh       [][]float32

	// Of the last document: its words' starts, each filter's output, and the window that gave it.
	document []int32
	pooled   []float32
	windows  []int
}

func newPass(n *network) *pass {
	p := &pass{
		network: n, projections: make([]float32, lanes), starts: make([]int32, n.rows()),
		pooled: make([]float32, n.filters), windows: make([]int, n.filters),
	}
	p.reset()
	return p
}

func (p *pass) reset() {
	for _, row := range p.met {
		p.starts[row] = 0
	}
	p.met, p.projections = p.met[:0], p.projections[:lanes]
	p.packed.Pack(p.kernels, p.dimensions)
}

// project takes the words of a text that it has not met.
func (p *pass) project(text []int32) {
	const atOnce = 4 * dense.TileQueries
	known, size := len(p.met), p.packed.Width()
	for _, row := range text {
		if p.starts[row] == 0 {
			p.starts[row], p.met = int32(lanes+len(p.met)*size), append(p.met, row)
		}
	}
	count := len(p.met)
	p.projections = slices.Grow(p.projections, (count-known)*size+lanes)[:lanes+count*size]
	for first := known; first < count; first += atOnce {
		p.fresh = p.fresh[:0]
		for _, row := range p.met[first:min(first+atOnce, count)] {
			p.fresh = append(p.fresh, p.embedding(row))
		}
		p.packed.Products(p.projections[lanes+first*size:], p.fresh)
	}
}

// pool finds each filter's best window. The ReLU is applied after the maximum, which is the same.
func (p *pass) pool() {
	var best peaks
	for first := 0; first < p.filters; first += lanes {
		n := min(lanes, p.filters-first)
		poolFilters(&best, p.projections[first:], p.document, p.filters, n)
		for i := range n {
			p.pooled[first+i], p.windows[first+i] = max(0, best.sums[i]+p.filterBias[first+i]), int(best.windows[i])
		}
	}
}

// forward returns the log-probabilities of a document of at least width rows.
func (p *pass) forward(document []int32) []float64 {
	p.document = slices.Grow(p.document[:0], len(document))[:len(document)]
	for at, row := range document {
		if p.starts[row] == 0 {
			p.project(document[at:])
		}
		p.document[at] = p.starts[row]
	}
	p.pool()
	logits := make([]float64, p.classes)
	for class := range logits {
		logits[class] = float64(p.classBias[class] + f32.DotProduct(p.output[class*p.filters:][:p.filters], p.pooled))
	}
	floats.AddConst(-floats.LogSumExp(logits), logits)
	return logits
}

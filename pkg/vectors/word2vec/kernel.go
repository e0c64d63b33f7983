package word2vec

import "github.com/tphakala/simd/f32"

const (
	// lanes is the number of output rows that one step takes.
	lanes = 8
	// cacheLine is the number of 32-bit values in a cache line, and in the widest vector register.
	cacheLine = 16
	// tanhLimit is where the rational approximation of tanh comes closest to 1.
	tanhLimit = 4.9
)

// matrix holds rows of one width, which zeros pad to a multiple of cacheLine.
type matrix struct {
	values []float32
	width  int
}

func (m matrix) row(number uint32) []float32 { return m.values[int(number)*m.width:][:m.width] }

// step is one gradient step on Σ |weight| log σ(± hidden·row). The assembly relies on this layout.
type step struct {
	rows [lanes]uint32
	// weights is positive for a word that occurred, and negative for noise.
	weights [lanes]float32
	gains   [lanes]float32
	// gradient is the row that takes hidden's share, and may be hidden itself.
	hidden, gradient uint32
	// Later steps will need the row nextNoise, and the two rows from nextWord on.
	nextNoise, nextWord uint32
}

// kernels are the routines that training spends its time in, for one instruction set.
type kernels struct {
	// score sets the gains of some steps.
	score func(m matrix, steps []step, rate float32)
	// update adds hidden to a step's rows, and those to its gradient, each times its gain.
	update func(m matrix, steps []step)
	// gather sets a row to the mean of some others.
	gather func(m matrix, to uint32, rows []uint32)
	// scatter adds a row to some others, and then clears it.
	scatter func(m matrix, from uint32, rows []uint32)
}

// supported lists what this processor can run, the fastest first.
var supported = append(accelerated(), kernels{score, update, gather, scatter})

func score(m matrix, steps []step, rate float32) {
	for i := range steps {
		s := &steps[i]
		for k, weight := range s.weights {
			s.gains[k] = rate / 2 * (weight - max(weight, -weight)*tanh(f32.DotProduct(m.row(s.hidden), m.row(s.rows[k]))/2))
		}
	}
}

func update(m matrix, steps []step) {
	for i := range steps {
		s := &steps[i]
		hidden, gradient := m.row(s.hidden), m.row(s.gradient)
		var rows [lanes][]float32
		for k, row := range s.rows {
			rows[k] = m.row(row)
		}
		for d := 0; d < m.width; d += 4 {
			h, g := [4]float32(hidden[d:]), (*[4]float32)(gradient[d:])
			g0, g1, g2, g3 := g[0], g[1], g[2], g[3]
			for k, gain := range s.gains {
				r := (*[4]float32)(rows[k][d:])
				g0, g1, g2, g3 = g0+gain*r[0], g1+gain*r[1], g2+gain*r[2], g3+gain*r[3]
				r[0], r[1], r[2], r[3] = r[0]+gain*h[0], r[1]+gain*h[1], r[2]+gain*h[2], r[3]+gain*h[3]
			}
			g[0], g[1], g[2], g[3] = g0, g1, g2, g3
		}
	}
}

// tanh is Lambert's continued fraction to the seventh term, within 0.0002 of the truth.
func tanh(x float32) float32 {
	x = max(-tanhLimit, min(tanhLimit, x))
	s := x * x
	return x * (((s+378)*s+17325)*s + 135135) / (((28*s+3150)*s+62370)*s + 135135)
}

func gather(m matrix, to uint32, rows []uint32) {
	clear(m.row(to))
	for _, row := range rows {
		f32.AddScaled(m.row(to), 1/float32(len(rows)), m.row(row))
	}
}

func scatter(m matrix, from uint32, rows []uint32) {
	for _, row := range rows {
		f32.Add(m.row(row), m.row(row), m.row(from))
	}
	clear(m.row(from))
}

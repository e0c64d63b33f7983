package word2vec

import "github.com/tphakala/simd/f32"

const (
	// together is how many tokens make a batch. The assembly holds a register for each.
	together = 4
	// tanhLimit is where the rational approximation of tanh comes closest to 1.
	tanhLimit = 4.9
)

// matrix holds rows of one width, which zeros pad to whole vector registers.
type matrix struct {
	values []float32
	width  int
}

// A place is where a row starts in the values.
type place = int

func (m matrix) row(at place) []float32 { return m.values[at:][:m.width] }

// window is a token, and the stretch of tokens around it.
type window struct{ from, at, to int32 }

// batch is one gradient step on Σ |weight| log σ(± hidden·row) for some tokens. Each has a hidden row and
// targets of its own to predict. They share their noise, so that a row is loaded and stored once for four
// products. The assembly relies on this layout.
type batch struct {
	// gradient is the row that takes each hidden row's share, and may be that row itself.
	hidden, gradient [together]place
	targets          [][together]place
	// noise is followed by lookAhead more, which later batches will need.
	noise []place
	// weights and gains have an element for each of targets, and then a negative one for each of noise.
	// They have room for two more.
	weights, gains [][together]float32
	// tokens holds input rows, and windows those that each hidden row is the mean of, less its own token.
	tokens  []place
	windows [together]window
	// next holds input rows that later batches will need, with the output rows after them.
	next [together]place
	// spare is room for a copy of the hidden rows.
	spare []float32
}

// kernels are the routines that training spends its time in, for one instruction set.
type kernels struct {
	// lanes is the number of values in a register.
	lanes int
	// score sets the gains.
	score func(m matrix, b *batch, rate float32)
	// update adds the hidden rows to the others, and those to the gradients, each times its gain.
	update func(m matrix, b *batch)
	// gather sets each hidden row to the mean of its window.
	gather func(m matrix, b *batch)
	// scatter adds each gradient to the rows of its window, and then clears it.
	scatter func(m matrix, b *batch)
}

// supported lists what this processor can run, the fastest first.
var supported = append(accelerated(), kernels{4, score, update, gather, scatter})

// met returns the row that the hidden row k meets at some element of the weights.
func (b *batch) met(element, k int) place {
	if element < len(b.targets) {
		return b.targets[element][k]
	}
	return b.noise[element-len(b.targets)]
}

func score(m matrix, b *batch, rate float32) {
	for j, weights := range b.weights[:len(b.targets)+len(b.noise)] {
		for k, weight := range weights {
			b.gains[j][k] = rate / 2 * (weight - max(weight, -weight)*tanh(f32.DotProduct(m.row(b.hidden[k]), m.row(b.met(j, k)))/2))
		}
	}
}

func update(m matrix, b *batch) {
	b.spare = b.spare[:0]
	for _, hidden := range b.hidden {
		b.spare = append(b.spare, m.row(hidden)...)
	}
	for j, gains := range b.gains[:len(b.targets)+len(b.noise)] {
		for k, gain := range gains {
			f32.AddScaled(m.row(b.gradient[k]), gain, m.row(b.met(j, k)))
		}
		for k, gain := range gains {
			f32.AddScaled(m.row(b.met(j, k)), gain, b.spare[k*m.width:][:m.width])
		}
	}
}

// tanh is Lambert's continued fraction to the seventh term, within 0.0002 of the truth.
func tanh(x float32) float32 {
	x = max(-tanhLimit, min(tanhLimit, x))
	s := x * x
	return x * (((s+378)*s+17325)*s + 135135) / (((28*s+3150)*s+62370)*s + 135135)
}

func gather(m matrix, b *batch) {
	for k, w := range b.windows {
		clear(m.row(b.hidden[k]))
		for at := w.from; at < w.to; at++ {
			if at != w.at {
				f32.AddScaled(m.row(b.hidden[k]), 1/float32(w.to-w.from-1), m.row(b.tokens[at]))
			}
		}
	}
}

func scatter(m matrix, b *batch) {
	for k, w := range b.windows {
		for at := w.from; at < w.to; at++ {
			if row := m.row(b.tokens[at]); at != w.at {
				f32.Add(row, row, m.row(b.gradient[k]))
			}
		}
		clear(m.row(b.gradient[k]))
	}
}

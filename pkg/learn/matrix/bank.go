package matrix

import (
	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/stats/dense"
)

// Bank holds up to [BankVectors] vectors of weights, one for each class, that are built up from the rows
// of a matrix. They are laid out so that one visit to a row serves them all.
//
// Each vector is its stored part plus a multiple of the matrix's offset, and has a last
// weight for a constant feature of 1. Adding a row so costs no more than its stored values.
type Bank struct {
	// Width is the length of a row's products and multiples. Those past the vectors are spare.
	Width int

	rows []Row
	// strips holds the stored parts column by column. Beside full rows, vectors holds them one by one instead.
	strips  []float32
	full    *full
	vectors [][]float32
	offset  []float64
	// along holds the product of each row's stored part and the offset, and square the
	// offset's own with that of the constant feature.
	along  []float32
	square float32
	// shared has two strips: each vector's multiple of the offset, and the product of its stored part and the offset.
	shared []float32
}

// BankVectors is the most vectors that a Bank holds.
const BankVectors = dense.WidestStrip

// NewBank returns so many vectors of zeros, and the squared length of each row with its
// constant feature.
func NewBank(m *Matrix, vectors int) (b *Bank, squares []float32) {
	const fewVectors = 4 // for more, the strips are quicker even where the rows are full
	b = &Bank{Width: dense.StripWidth(vectors), rows: m.Rows, offset: make([]float64, m.Columns), along: make([]float32, len(m.Rows))}
	b.shared = make([]float32, 2*b.Width)
	copy(b.offset, m.Offset)
	if vectors <= fewVectors && m.suitsKernels() {
		b.full = fill(m, b.offset)
		for range vectors {
			b.vectors = append(b.vectors, make([]float32, b.full.width))
		}
	} else {
		b.strips = make([]float32, m.Columns*b.Width)
	}
	offset := make([]float32, m.Columns)
	for column, value := range b.offset {
		offset[column] = float32(value)
	}
	b.square, squares = 1+f32.SumOfSquares(offset), make([]float32, len(m.Rows))
	for i, row := range m.Rows {
		if b.full != nil {
			row.Values, b.along[i] = b.full.row(i), f32.DotProduct(b.full.row(i)[:m.Columns], offset)
		} else if m.Offset != nil {
			dense.Gather(b.along[i:i+1], offset, row.Columns, row.Values)
		}
		squares[i] = max(1, f32.SumOfSquares(row.Values)+2*b.along[i]+b.square)
	}
	return b, squares
}

// Close lets later banks and operators use this one's memory.
func (b *Bank) Close() {
	if b.full != nil {
		spareFull.Put(b.full)
	}
}

// Prefetch asks the processor for what the bank itself knows of some rows.
func (b *Bank) Prefetch(from, to int) { dense.Prefetch(b.along[from:to]) }

// Products sets out to the product of a row and each vector.
func (b *Bank) Products(row int, out []float32) {
	if shared := b.along[row] + b.square; b.Width == 1 {
		out[0] = shared*b.shared[0] + b.shared[1]
	} else {
		clear(out)
		dense.Gather(out, b.shared, []int32{0, 1}, []float32{shared, 1})
	}
	if b.full == nil {
		dense.Gather(out, b.strips, b.rows[row].Columns, b.rows[row].Values)
	}
	for k, vector := range b.vectors {
		out[k] += f32.DotProduct(b.full.row(row), vector)
	}
}

// Add adds a row to each vector, so many times.
func (b *Bank) Add(row int, times []float32) {
	if b.full == nil {
		dense.Scatter(times, b.strips, b.rows[row].Columns, b.rows[row].Values)
	}
	for k, vector := range b.vectors {
		f32.AddScaled(vector, times[k], b.full.row(row))
	}
	if b.Width == 1 {
		b.shared[0] += times[0]
		b.shared[1] += times[0] * b.along[row]
	} else {
		dense.Scatter(times, b.shared, []int32{0, 1}, []float32{1, b.along[row]})
	}
}

// stored returns the stored part of a vector, whose weights lie so far apart.
func (b *Bank) stored(k int) (weights []float32, stride int) {
	if b.full != nil {
		return b.vectors[k], 1
	}
	return b.strips[min(k, len(b.strips)):], b.Width
}

// Vector returns one of the vectors, with the constant feature's weight last.
func (b *Bank) Vector(k int) []float64 {
	stored, stride := b.stored(k)
	vector, multiple := make([]float64, len(b.offset), len(b.offset)+1), float64(b.shared[k])
	for column, offset := range b.offset {
		vector[column] = float64(stored[column*stride]) + multiple*offset
	}
	return append(vector, multiple)
}

// SetVector takes what Vector returns.
func (b *Bank) SetVector(k int, vector []float64) {
	stored, stride := b.stored(k)
	multiple, aligned := vector[len(b.offset)], 0.0
	for column, offset := range b.offset {
		stored[column*stride] = float32(vector[column] - multiple*offset)
		aligned += float64(stored[column*stride]) * offset
	}
	b.shared[k], b.shared[b.Width+k] = float32(multiple), float32(aligned)
}

package matrix

import (
	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/stats/dense"
)

// Bank holds several vectors of weights, one for each class, that are built up from the rows
// of a matrix. They are laid out so that one visit to a row serves them all.
//
// Each vector is its stored part plus a multiple of the matrix's offset, and has a last
// weight for a constant feature of 1. Adding a row so costs no more than its stored values.
type Bank struct {
	store
	columns int
	offset  []float64
	// along holds the product of each row's stored part and the offset, and square the
	// offset's own with that of the constant feature.
	along  []float32
	square float64
	// multiple holds each vector's multiple of the offset, and aligned the product of its
	// stored part and the offset.
	multiple, aligned []float64
	// intercepts stands in for both where there are many vectors and no offset, so that a kernel can add them.
	intercepts []float32
}

// store holds the stored parts of the rows and of the vectors.
type store interface {
	products(row int, out []float32)
	add(row int, times []float32)
	weight(vector, column int) float32
}

// NewBank returns so many vectors of zeros, and the squared length of each row with its
// constant feature.
func NewBank(m *Matrix, vectors int) (b *Bank, squares []float32) {
	b = &Bank{columns: m.Columns, offset: make([]float64, m.Columns), along: make([]float32, len(m.Rows)), square: 1,
		multiple: make([]float64, vectors), aligned: make([]float64, vectors)}
	copy(b.offset, m.Offset)
	var whole *full
	switch {
	case vectors >= manyVectors:
		b.store = newWideStore(m.Rows, vectors, m.Columns)
		if m.Offset == nil {
			b.intercepts = make([]float32, vectors)
		}
	case m.suitsKernels():
		whole = fill(m, b.offset)
		b.store = newDenseStore(whole, vectors)
	case vectors == 1:
		b.store = &singleStore{m.Rows, make([]float32, m.Columns)}
	default:
		b.store = newQuadStore(m.Rows, vectors, m.Columns)
	}
	offset := make([]float32, m.Columns)
	for column, value := range b.offset {
		offset[column], b.square = float32(value), b.square+value*value
	}
	squares = make([]float32, len(m.Rows))
	for i, row := range m.Rows {
		if whole != nil {
			row.Values, b.along[i] = whole.row(i), f32.DotProduct(whole.row(i)[:m.Columns], offset)
		} else if m.Offset != nil {
			b.along[i] = row.dot(offset)
		}
		squares[i] = max(1, f32.SumOfSquares(row.Values)+2*b.along[i]+float32(b.square))
	}
	return b, squares
}

// Prefetch asks the processor for what the bank itself knows of some rows.
func (b *Bank) Prefetch(from, to int) { dense.Prefetch(b.along[from:to]) }

// Products sets out to the product of a row and each vector.
func (b *Bank) Products(row int, out []float32) {
	b.products(row, out)
	if b.intercepts != nil {
		f32.Add(out, out, b.intercepts)
		return
	}
	shared, aligned := float64(b.along[row])+b.square, b.aligned[:len(out)]
	for k, multiple := range b.multiple[:len(out)] {
		out[k] += float32(multiple*shared + aligned[k])
	}
}

// Add adds a row to each vector, so many times.
func (b *Bank) Add(row int, times []float32) {
	b.add(row, times)
	if b.intercepts != nil {
		f32.Add(b.intercepts, b.intercepts, times)
		return
	}
	along, multiple, aligned := float64(b.along[row]), b.multiple[:len(times)], b.aligned[:len(times)]
	for k, each := range times {
		multiple[k] += float64(each)
		aligned[k] += float64(each) * along
	}
}

// Vector returns one of the vectors, with the constant feature's weight last.
func (b *Bank) Vector(k int) []float64 {
	vector := make([]float64, b.columns+1)
	for column, offset := range b.offset {
		vector[column] = float64(b.weight(k, column)) + b.multiple[k]*offset
	}
	vector[b.columns] = b.multiple[k]
	if b.intercepts != nil {
		vector[b.columns] = float64(b.intercepts[k])
	}
	return vector
}

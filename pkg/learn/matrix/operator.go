package matrix

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
)

// Operator multiplies by a matrix many times. It is not safe for concurrent use.
type Operator struct {
	// Order lists the rows as a pass takes them.
	Order []int32
	// There are full rows if the matrix suits vector kernels, and else sparse ones.
	dense   [][]float32
	sparse  *packed
	offset  []float64
	in, out []float32
}

// NewOperator prepares a matrix for products.
func NewOperator(m *Matrix) *Operator {
	o := &Operator{offset: make([]float64, m.Columns), in: make([]float32, m.Columns), out: make([]float32, m.Columns)}
	copy(o.offset, m.Offset)
	if m.suitsKernels() {
		o.dense, o.Order = m.centred(o.offset), make([]int32, len(m.Rows))
		for i := range o.Order {
			o.Order[i] = int32(i)
		}
	} else {
		o.sparse = pack(m)
		o.Order = o.sparse.order
	}
	return o
}

// suitsKernels reports whether enough values are filled for full rows to be faster.
// Past the size of a cache, the bytes that are read count for more than the instructions.
func (m *Matrix) suitsKernels() bool {
	const cached = 1 << 22
	filled, cells := m.Filled(), len(m.Rows)*m.Columns
	return filled*3 >= cells || filled*8 >= cells && cells <= cached
}

// centred returns the stored values in full, less their column means, which it adds to
// offset. That keeps sums in single precision accurate.
func (m *Matrix) centred(offset []float64) [][]float32 {
	negatedMeans := make([]float32, m.Columns)
	for column, total := range m.Totals(Range(len(m.Rows))) {
		negatedMeans[column] = -float32(total / float64(len(m.Rows)))
		offset[column] -= float64(negatedMeans[column])
	}
	all, dense := slices.Repeat(negatedMeans, len(m.Rows)), make([][]float32, len(m.Rows))
	for i, row := range m.Rows {
		dense[i] = all[i*m.Columns:][:m.Columns]
		row.addTo(dense[i], 1)
	}
	return dense
}

// Close lets later operators use this one's memory.
func (o *Operator) Close() {
	if o.sparse != nil {
		spare.Put(o.sparse)
	}
}

// Factors replaces the products of some rows by their factors. The rows start at a place in the Order.
type Factors func(place int, products []float64)

// Apply sets out to the sum of the rows, each times a factor that follows from row·v, and returns
// the sum of the factors. One pass so serves for Xv, Xᵀu and XᵀDXv.
func (o *Operator) Apply(out, v []float64, factors Factors) (total float64) {
	for column, value := range v {
		o.in[column] = float32(value)
	}
	clear(o.out)
	if shift := floats.Dot(o.offset, v); o.sparse != nil {
		total = o.sparse.pass(o.out, o.in, shift, factors)
	} else {
		total = o.passDense(shift, factors)
	}
	for column := range out {
		out[column] = float64(o.out[column]) + total*o.offset[column]
	}
	return total
}

func (o *Operator) passDense(shift float64, factors Factors) (total float64) {
	times := make([]float64, 1)
	for i, row := range o.dense {
		times[0] = shift + float64(f32.DotProduct(row, o.in))
		if factors(i, times); times[0] != 0 {
			f32.AddScaled(o.out, float32(times[0]), row)
			total += times[0]
		}
	}
	return total
}

package matrix

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
)

// Operator multiplies by a matrix many times. It is not safe for concurrent use.
type Operator struct {
	sparse  []Row
	dense   [][]float32 // nil unless the matrix suits vector kernels
	offset  []float64
	in, out []float32
}

// NewOperator prepares a matrix for products.
func NewOperator(m *Matrix) *Operator {
	o := &Operator{sparse: m.Rows, offset: make([]float64, m.Columns), in: make([]float32, m.Columns), out: make([]float32, m.Columns)}
	copy(o.offset, m.Offset)
	if m.suitsKernels() {
		o.dense = m.centred(o.offset)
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

// Dims returns the numbers of rows and columns.
func (o *Operator) Dims() (rows, columns int) { return len(o.sparse), len(o.offset) }

// Apply sets out to the sum of the rows, each times factor(i, row·v). One pass so serves
// for Xv, Xᵀu and XᵀDXv. Where v is nil the products are 0; where out is nil no sum is made.
func (o *Operator) Apply(out, v []float64, factor func(i int, product float64) float64) {
	shift, total := 0.0, 0.0
	if v != nil {
		shift = floats.Dot(o.offset, v)
	}
	for column, value := range v {
		o.in[column] = float32(value)
	}
	clear(o.out)
	for i := range o.sparse {
		product := shift
		if v != nil {
			product += o.dot(i)
		}
		if times := factor(i, product); out != nil && times != 0 {
			o.add(i, float32(times))
			total += times
		}
	}
	for column := range out {
		out[column] = float64(o.out[column]) + total*o.offset[column]
	}
}

func (o *Operator) dot(i int) float64 {
	if o.dense != nil {
		return float64(f32.DotProduct(o.dense[i], o.in))
	}
	return float64(o.sparse[i].dot(o.in))
}

func (o *Operator) add(i int, times float32) {
	if o.dense != nil {
		f32.AddScaled(o.out, times, o.dense[i])
	} else {
		o.sparse[i].addTo(o.out, times)
	}
}

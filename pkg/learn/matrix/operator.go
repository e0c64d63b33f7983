package matrix

import (
	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
)

// Operator multiplies by a matrix many times. It is not safe for concurrent use.
type Operator struct {
	sparse  []Row
	dense   []float32 // nil unless enough values are filled for vector kernels to win
	offset  []float64
	in, out []float32
}

// NewOperator prepares a matrix for products.
func NewOperator(m *Matrix) *Operator {
	o := &Operator{sparse: m.Rows, offset: make([]float64, m.Columns), in: make([]float32, m.Columns), out: make([]float32, m.Columns)}
	copy(o.offset, m.Offset)
	if m.Filled()*8 < len(m.Rows)*m.Columns {
		return o
	}
	// Dense rows are centred, which keeps sums in single precision accurate.
	negatedMeans := make([]float32, m.Columns)
	for column, total := range m.Totals(Range(len(m.Rows))) {
		negatedMeans[column] = -float32(total / float64(len(m.Rows)))
		o.offset[column] -= float64(negatedMeans[column])
	}
	o.dense = make([]float32, len(m.Rows)*m.Columns)
	for i, row := range m.Rows {
		dense := o.denseRow(i)
		copy(dense, negatedMeans)
		for k, column := range row.Columns {
			dense[column] += row.Values[k]
		}
	}
	return o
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

func (o *Operator) denseRow(i int) []float32 { return o.dense[i*len(o.in) : (i+1)*len(o.in)] }

func (o *Operator) dot(i int) float64 {
	if o.dense != nil {
		return float64(f32.DotProduct(o.denseRow(i), o.in))
	}
	var sum float32
	row := o.sparse[i]
	for k, column := range row.Columns {
		sum += row.Values[k] * o.in[column]
	}
	return float64(sum)
}

func (o *Operator) add(i int, times float32) {
	if o.dense != nil {
		f32.AddScaled(o.out, times, o.denseRow(i))
		return
	}
	row := o.sparse[i]
	for k, column := range row.Columns {
		o.out[column] += times * row.Values[k]
	}
}

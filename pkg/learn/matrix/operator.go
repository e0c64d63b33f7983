package matrix

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/dense"
)

// Operator multiplies by a matrix many times. It is not safe for concurrent use.
type Operator struct {
	// Order lists the rows as a pass takes them.
	Order  []int32
	matrix *Matrix
	// There are full rows if the matrix suits vector kernels, and else sparse ones.
	full    *full
	sparse  *packed
	offset  []float64
	in, out []float32
}

// NewOperator prepares a matrix for products.
func NewOperator(m *Matrix) *Operator {
	width := dense.Padded(m.Columns)
	o := &Operator{matrix: m, offset: make([]float64, m.Columns), in: make([]float32, width), out: make([]float32, width)}
	copy(o.offset, m.Offset)
	if m.suitsKernels() {
		o.full, o.Order = fill(m, o.offset), make([]int32, len(m.Rows))
		for i := range o.Order {
			o.Order[i] = int32(i)
		}
	} else {
		o.sparse = pack(m)
		o.Order = o.sparse.order
	}
	return o
}

// Moments is the matrix's, but quicker where the rows are full.
func (o *Operator) Moments() (means, variances []float64) {
	if o.full == nil {
		return o.matrix.Moments()
	}
	variances = lists.Map(o.full.squares()[:len(o.offset)], func(sum float32) float64 { return float64(sum) / float64(len(o.Order)) })
	return slices.Clone(o.offset), variances
}

// Close lets later operators use this one's memory.
func (o *Operator) Close() {
	if o.full != nil {
		spareFull.Put(o.full)
	} else {
		sparePacked.Put(o.sparse)
	}
}

// rowFactors replaces the products of some rows by their factors. The rows start at a place in the Order.
type rowFactors func(place int, products []float32)

// Apply sets out to the sum of the rows, each times a factor that follows from row·v + constant, and returns
// the sum of the factors. One pass so serves for Xv, Xᵀu and XᵀDXv.
func (o *Operator) Apply(out, v []float64, constant float64, factors rowFactors) (total float64) {
	for column, value := range v {
		o.in[column] = float32(value)
	}
	clear(o.out)
	if shift := float32(floats.Dot(o.offset, v) + constant); o.sparse != nil {
		total = o.sparse.pass(o.out, o.in, shift, factors)
	} else {
		total = o.full.pass(o.out, o.in, len(o.Order), shift, factors)
	}
	for column := range out {
		out[column] = float64(o.out[column]) + total*o.offset[column]
	}
	return total
}

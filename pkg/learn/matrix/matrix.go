// Package matrix holds documents as rows of feature values.
package matrix

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
)

// Row lists a document's values that are not zero, in any order.
type Row struct {
	Columns []int32
	Values  []float32
}

// Matrix is sparse rows plus an offset, so that centring keeps it sparse.
type Matrix struct {
	Columns int
	Rows    []Row
	// Offset, unless nil, is added to every row.
	Offset []float64

	// all is the room in which Take put the rows.
	all Row
}

// Take returns a copy with the given rows and columns, in the given order.
func (m *Matrix) Take(rows, columns []int) *Matrix { return m.TakeInto(&Matrix{}, rows, columns) }

// TakeInto is Take into the memory of an earlier copy, which it overwrites and returns.
func (m *Matrix) TakeInto(taken *Matrix, rows, columns []int) *Matrix {
	taken.Columns, taken.Rows, taken.Offset = len(columns), resized(taken.Rows, len(rows)), nil
	position := make([]int32, m.Columns) // from 1; 0 marks a column that is left out
	for to, from := range columns {
		position[from] = int32(to + 1)
		if m.Offset != nil {
			taken.Offset = append(taken.Offset, m.Offset[from])
		}
	}
	most := 0
	for _, row := range rows {
		most += min(len(m.Rows[row].Columns), len(columns))
	}
	if most >= cap(taken.all.Columns) { // or the collector would count the old room beside the new
		clear(taken.Rows[:cap(taken.Rows)])
		taken.all = Row{}
	}
	// Writing every entry and advancing only past the kept ones spares a branch that
	// cannot be predicted. It needs one spare slot.
	taken.all = Row{resized(taken.all.Columns, most+1), resized(taken.all.Values, most+1)}
	index, values := taken.all.Columns, taken.all.Values
	for i, row := range rows {
		kept := m.Rows[row].keep(position, index, values)
		taken.Rows[i] = Row{index[:kept:kept], values[:kept:kept]}
		index, values = index[kept:], values[kept:]
	}
	return taken
}

// keep copies the values whose columns have a position, and returns how many.
func (r *Row) keep(position, index []int32, values []float32) (kept int) {
	from, values := r.Values[:len(r.Columns)], values[:len(index)]
	for k, column := range r.Columns {
		to := position[column]
		index[kept], values[kept] = to-1, from[k]
		kept += int(uint32(-to) >> 31)
	}
	return kept
}

// resized returns a slice of any content. One that has to grow gets room to spare for the next time.
func resized[T any](items []T, length int) []T {
	if length <= cap(items) {
		return items[:length]
	}
	return make([]T, length, length+length/32)
}

// Stretch returns some consecutive rows, without copying them.
func (m *Matrix) Stretch(from, to int) *Matrix {
	return &Matrix{Columns: m.Columns, Rows: m.Rows[from:to], Offset: m.Offset}
}

// MeanSquare returns the mean of the rows' squared lengths.
func (m *Matrix) MeanSquare() float64 {
	sum := 0.0
	for _, row := range m.Rows {
		sum += float64(f32.SumOfSquares(row.Values))
	}
	if m.Offset == nil {
		return sum / float64(len(m.Rows))
	}
	return (sum+2*floats.Dot(m.Offset, m.Totals(Range(len(m.Rows)))))/float64(len(m.Rows)) + floats.Dot(m.Offset, m.Offset)
}

// Moments returns each column's mean and variance.
func (m *Matrix) Moments() (means, variances []float64) {
	means, variances = make([]float64, m.Columns), make([]float64, m.Columns)
	for _, row := range m.Rows {
		for k, column := range row.Columns {
			value := float64(row.Values[k])
			means[column] += value
			variances[column] += value * value
		}
	}
	for column, sum := range means {
		means[column] = sum / float64(len(m.Rows))
		variances[column] = max(0, variances[column]/float64(len(m.Rows))-means[column]*means[column])
	}
	if m.Offset != nil {
		floats.Add(means, m.Offset)
	}
	return means, variances
}

// Filled returns the number of values that are stored.
func (m *Matrix) Filled() (filled int) {
	for i := range m.Rows {
		filled += len(m.Rows[i].Columns)
	}
	return filled
}

// Join sets matrices of equally many rows side by side.
func Join(blocks ...*Matrix) *Matrix {
	if len(blocks) == 1 {
		return blocks[0]
	}
	joined, filled := &Matrix{Rows: make([]Row, len(blocks[0].Rows))}, 0
	for _, block := range blocks {
		if block.Offset != nil {
			joined.Offset = append(joined.Offset, make([]float64, joined.Columns-len(joined.Offset))...)
			joined.Offset = append(joined.Offset, block.Offset...)
		}
		joined.Columns, filled = joined.Columns+block.Columns, filled+block.Filled()
	}
	if joined.Offset != nil {
		joined.Offset = append(joined.Offset, make([]float64, joined.Columns-len(joined.Offset))...)
	}
	index, values := make([]int32, 0, filled), make([]float32, 0, filled)
	for i := range joined.Rows {
		start, first := len(index), int32(0)
		for _, block := range blocks {
			for _, column := range block.Rows[i].Columns {
				index = append(index, first+column)
			}
			values, first = append(values, block.Rows[i].Values...), first+int32(block.Columns)
		}
		joined.Rows[i] = Row{slices.Clip(index[start:]), slices.Clip(values[start:])}
	}
	return joined
}

// Totals sums each column over the given rows, the offset aside.
func (m *Matrix) Totals(rows []int) []float64 {
	totals := make([]float64, m.Columns)
	for _, i := range rows {
		row := &m.Rows[i]
		for k, column := range row.Columns {
			totals[column] += float64(row.Values[k])
		}
	}
	return totals
}

// Dense returns one row in full.
func (m *Matrix) Dense(i int) []float64 { return m.DenseInto(make([]float64, m.Columns), i) }

// DenseInto is Dense into a slice with a place for each column.
func (m *Matrix) DenseInto(dense []float64, i int) []float64 {
	clear(dense[copy(dense, m.Offset):])
	for k, column := range m.Rows[i].Columns {
		dense[column] += float64(m.Rows[i].Values[k])
	}
	return dense
}

// Range returns the numbers from 0 to n-1, to take all rows or all columns.
func Range(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// FromDense returns the matrix of full rows.
func FromDense(rows [][]float64) *Matrix {
	m := &Matrix{Columns: len(rows[0]), Rows: make([]Row, len(rows))}
	for i, row := range rows {
		for column, value := range row {
			if value != 0 {
				m.Rows[i].Columns = append(m.Rows[i].Columns, int32(column))
				m.Rows[i].Values = append(m.Rows[i].Values, float32(value))
			}
		}
	}
	return m
}

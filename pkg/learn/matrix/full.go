package matrix

import (
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/stats/dense"
)

// full holds every value of a matrix's stored part, less its column's mean. That keeps sums in single
// precision accurate. Zeros pad the rows to a width that suits the kernels.
type full struct {
	values []float32
	width  int
}

var spareFull = sync.Pool{New: func() any { return new(full) }}

// suitsKernels reports whether enough values are filled for full rows to be faster.
// Past the size of a cache, the bytes that are read count for more than the instructions.
func (m *Matrix) suitsKernels() bool {
	const cached = 1 << 22
	filled, cells := m.Filled(), len(m.Rows)*m.Columns
	return filled*3 >= cells || filled*8 >= cells && cells <= cached
}

// fill adds the means that it takes out to offset.
func fill(m *Matrix, offset []float64) *full {
	f := spareFull.Get().(*full)
	f.width = dense.Padded(m.Columns)
	f.values = resized(f.values, len(m.Rows)*f.width)
	means := make([]float32, f.width)
	for i, row := range m.Rows {
		clear(f.row(i))
		dense.Scatter([]float32{1}, f.row(i), row.Columns, row.Values)
		f32.Add(means, means, f.row(i))
	}
	f32.Scale(means, means, 1/float32(len(m.Rows)))
	for row := range slices.Chunk(f.values, max(1, f.width)) {
		f32.Sub(row, row, means)
	}
	for column := range offset {
		offset[column] += float64(means[column])
	}
	return f
}

func (f *full) row(i int) []float32 { return f.values[i*f.width:][:f.width] }

// squares sums each column's.
func (f *full) squares() []float32 {
	sums := make([]float32, f.width)
	for row := range slices.Chunk(f.values, max(1, f.width)) {
		f32.MulAdd(sums, row, row)
	}
	return sums
}

// pass takes as many rows at a time as stay in the nearest cache, or else as fill a register.
func (f *full) pass(out, in []float32, rows int, shift float32, factors rowFactors) (total float64) {
	const cached, most = 4096, 64
	size := max(8, min(most, cached/max(1, f.width)&^7))
	room := make([]float32, size)
	for from := 0; from < rows; from += size {
		times, values := room[:min(size, rows-from)], f.values[from*f.width:]
		f32.DotProductStrided(times, values[:len(times)*f.width], in, len(times), f.width, f.width)
		f32.AddScalar(times, times, shift)
		factors(from, times)
		total += float64(f32.Sum(times))
		dense.AddRows(out, values, times)
	}
	return total
}

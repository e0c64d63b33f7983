package ridge

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/dense"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// lanes is the number of vectors that one pass serves. Their entries at one index make a strip, which fills a cache line.
const lanes = 16

func strip(table []float32, i int) []float32 { return table[i*lanes:][:lanes] }

func interleave(table []float32, vectors [][]float32) {
	for l, v := range vectors {
		for i, value := range v {
			table[i*lanes+l] = value
		}
	}
}

func separate(table []float32, count int) [][]float32 {
	vectors := make([][]float32, count)
	for l := range vectors {
		v := make([]float32, len(table)/lanes)
		for i := range v {
			v[i] = table[i*lanes+l]
		}
		vectors[l] = v
	}
	return vectors
}

// problem is the stored part X of a matrix, with its rows' weights. Centring removes the matrix's offset.
type problem struct {
	x       *matrix.Matrix
	weights []float64
	// means holds the columns' means, and trace the sum of squares around them.
	means []float64
	trace float64
	// byColumn is a table with a strip for each column.
	byColumn []float32
}

// system is a matrix A for each of some lanes, such that a lane's ridge regression solves (A + λI)x = b.
// Lane l leaves out the rows of fold l, if there are folds.
type system interface {
	rightSides(y [][]float64) [][]float32
	// apply returns A times each vector, and what that predicts for its lane's fold, less the lane's mean.
	apply(vectors [][]float32) (products, heldOut [][]float32)
	coefficients(solutions [][]float32) [][]float32
}

func newProblem(x *matrix.Matrix, weights []float64) *problem {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(x.Rows))
	}
	p := &problem{x: x, weights: weights, means: make([]float64, x.Columns), byColumn: make([]float32, x.Columns*lanes)}
	total, squares := floats.Sum(weights), 0.0
	for i, row := range x.Rows {
		share := weights[i] / total
		for k, column := range row.Columns {
			p.means[column] += share * float64(row.Values[k])
		}
		squares += weights[i] * float64(f32.SumOfSquares(row.Values))
	}
	p.trace = squares - total*floats.Dot(p.means, p.means)
	if p.trace < 1e-6*squares { // the rows are equal, but for rounding
		p.trace = 0
	}
	return p
}

func (p *problem) fold(folds []uint8, count int) folded {
	f := folded{problem: p, folds: folds, totals: slices.Repeat([]float64{floats.Sum(p.weights)}, count), sizes: make([]int, count)}
	for i, fold := range folds {
		f.totals[fold] -= p.weights[i]
		f.sizes[fold]++
	}
	return f
}

// folded is a problem whose lanes each leave out a fold.
type folded struct {
	*problem
	folds []uint8
	// totals holds the weight that each lane keeps, and sizes the number of rows that it leaves out.
	totals []float64
	sizes  []int
}

func (f folded) system() system {
	if len(f.x.Rows) < f.x.Columns {
		return newDual(f)
	}
	return newPrimal(f)
}

// eachFold returns an empty list for each lane, with room for its fold.
func (f folded) eachFold() [][]float32 {
	return lists.Map(f.sizes, func(size int) []float32 { return make([]float32, 0, size) })
}

func (f folded) weight(lane, row int) float64 {
	if f.folds != nil && int(f.folds[row]) == lane {
		return 0
	}
	return f.weights[row]
}

func (f folded) mean(lane int, y []float64) float64 {
	sum := floats.Dot(f.weights, y)
	for i, fold := range f.folds {
		if int(fold) == lane {
			sum -= f.weights[i] * y[i]
		}
	}
	return sum / f.totals[lane]
}

// primal has A = XᵀWX and b = XᵀWy, with X and y centred. Its solution is the coefficients.
type primal struct {
	folded
	centres [][]float32
	in      []float32
}

func newPrimal(f folded) *primal {
	s := &primal{folded: f, in: make([]float32, f.x.Columns*lanes)}
	var shares [lanes]float32
	for l, total := range f.totals {
		shares[l] = float32(1 / total)
	}
	s.centres, _ = s.sumRows(shares, func(int, []float32) {})
	return s
}

// sumRows returns each lane's sum of its rows, each times its weight and a factor, and the factors of the rows that it
// leaves out. The factors begin as start. Each step is taken for a batch of rows, so that none waits for the step before.
func (s *primal) sumRows(start [lanes]float32, change func(row int, factors []float32)) (sums, leftOut [][]float32) {
	const batch = 32
	clear(s.byColumn)
	starts, factors, leftOut := slices.Repeat(start[:], batch), make([]float32, batch*lanes), s.eachFold()
	for from := 0; from < len(s.x.Rows); from += batch {
		rows := s.x.Rows[from:min(from+batch, len(s.x.Rows))]
		copy(factors, starts)
		for i := range rows {
			change(from+i, strip(factors, i))
		}
		for i := range rows {
			own := strip(factors, i)
			if s.folds != nil {
				fold := s.folds[from+i]
				leftOut[fold], own[fold] = append(leftOut[fold], own[fold]), 0
			}
			if weight := s.weights[from+i]; weight != 1 {
				f32.Scale(own, own, float32(weight))
			}
		}
		for i := range rows {
			dense.Scatter(strip(factors, i), s.byColumn, rows[i].Columns, rows[i].Values)
		}
	}
	return separate(s.byColumn, len(s.totals)), leftOut
}

func (s *primal) rightSides(y [][]float64) [][]float32 {
	means := make([]float64, len(y))
	for l := range y {
		means[l] = s.mean(l, y[l])
	}
	sides, _ := s.sumRows([lanes]float32{}, func(row int, factors []float32) {
		for l, mean := range means {
			factors[l] = float32(y[l][row] - mean)
		}
	})
	return sides
}

func (s *primal) apply(vectors [][]float32) (products, heldOut [][]float32) {
	interleave(s.in, vectors)
	var shift [lanes]float32
	for l, v := range vectors {
		shift[l] = -f32.DotProduct(s.centres[l], v)
	}
	return s.sumRows(shift, func(row int, factors []float32) {
		dense.Gather(factors, s.in, s.x.Rows[row].Columns, s.x.Rows[row].Values)
	})
}

func (*primal) coefficients(solutions [][]float32) [][]float32 { return solutions }

// dual has A = SXXᵀS and b = Sy, with X and y centred and S² = W. The coefficients are XᵀS times its solution.
type dual struct {
	folded
	// roots holds each lane's S.
	roots   [][]float32
	in, out []float32
	// gram holds XXᵀ where that is the quicker to multiply by. Elsewhere columns holds Xᵀ, which meets only the small tables.
	gram, columns []matrix.Row
}

// columnsOf sorts the values into bands of columns first, and then within each band. Writing to all columns at once
// would miss the cache every time.
func columnsOf(x *matrix.Matrix) []matrix.Row {
	const band = 256
	starts := make([]int, x.Columns+1)
	for _, row := range x.Rows {
		for _, column := range row.Columns {
			starts[column+1]++
		}
	}
	for j := range x.Columns {
		starts[j+1] += starts[j]
	}
	rows, values, next := make([]int32, x.Filled()), make([]float32, x.Filled()), []int{}
	for first := 0; first < x.Columns; first += band {
		next = append(next, starts[first])
	}
	for i, row := range x.Rows {
		for k, column := range row.Columns {
			at := &next[uint32(column)/band]
			rows[*at], values[*at] = int32(i*band)|column&(band-1), row.Values[k]
			*at++
		}
	}
	columns, mixed := make([]matrix.Row, x.Columns), matrix.Row{}
	for first := 0; first < x.Columns; first += band {
		from, to := starts[first], starts[min(first+band, x.Columns)]
		mixed.Columns, mixed.Values = append(mixed.Columns[:0], rows[from:to]...), append(mixed.Values[:0], values[from:to]...)
		for j := first; j < min(first+band, x.Columns); j++ {
			columns[j] = matrix.Row{Columns: rows[starts[j]:starts[j+1]], Values: values[starts[j]:starts[j+1]]}
		}
		for k, both := range mixed.Columns {
			at := &starts[first+int(uint32(both)%band)]
			rows[*at], values[*at] = int32(uint32(both)/band), mixed.Values[k]
			*at++
		}
	}
	return columns
}

// multiply sets a strip for each of some rows to its product with a table.
func multiply(out []float32, rows []matrix.Row, table []float32) {
	clear(out)
	for i, row := range rows {
		dense.Gather(strip(out, i), table, row.Columns, row.Values)
	}
}

// makeGram takes a strip's worth of rows at a time, against those that come no later.
func (s *dual) makeGram() {
	rows := s.x.Rows
	all := make([]int32, len(rows))
	for i := range rows {
		all[i], s.gram = int32(i), append(s.gram, matrix.Row{Columns: all, Values: make([]float32, len(rows))})
	}
	for first := 0; first < len(rows); first += lanes {
		end := min(first+lanes, len(rows))
		clear(s.byColumn)
		for l, row := range rows[first:end] {
			for k, column := range row.Columns {
				strip(s.byColumn, int(column))[l] += row.Values[k]
			}
		}
		multiply(s.out, rows[:end], s.byColumn)
		for i := first; i < end; i++ {
			for j := range i + 1 {
				s.gram[i].Values[j], s.gram[j].Values[i] = strip(s.out, j)[i-first], strip(s.out, j)[i-first]
			}
		}
	}
}

func newDual(f folded) *dual {
	const mostForGram = 64 * lanes // making it takes a quarter of a pass for each strip's worth of rows, and saves some dozens
	n := len(f.weights)
	s := &dual{folded: f, roots: make([][]float32, len(f.totals)), in: make([]float32, n*lanes), out: make([]float32, n*lanes)}
	if n <= mostForGram && n*n <= f.x.Filled() {
		s.makeGram()
	} else {
		s.columns = columnsOf(f.x)
	}
	for l := range s.roots {
		s.roots[l] = make([]float32, n)
		for i := range n {
			s.roots[l][i] = float32(math.Sqrt(f.weight(l, i)))
		}
	}
	return s
}

func (s *dual) rightSides(y [][]float64) [][]float32 {
	sides := make([][]float32, len(y))
	for l := range y {
		mean := s.mean(l, y[l])
		sides[l] = make([]float32, len(y[l]))
		for i, value := range y[l] {
			sides[l][i] = s.roots[l][i] * float32(value-mean)
		}
	}
	return sides
}

// along returns the weighted mean of z, given Sz.
func (s *dual) along(lane int, v []float32) float32 {
	return f32.DotProduct(s.roots[lane], v) / float32(s.totals[lane])
}

// load readies S times each vector for products. Each result sums to 0, which is what centres X.
func (s *dual) load(vectors [][]float32) {
	scaled := make([][]float32, len(vectors))
	for l, v := range vectors {
		scaled[l] = slices.Clone(v)
		f32.AddScaled(scaled[l], -s.along(l, v), s.roots[l])
		f32.Mul(scaled[l], scaled[l], s.roots[l])
	}
	interleave(s.in, scaled)
}

func (s *dual) apply(vectors [][]float32) (products, heldOut [][]float32) {
	s.load(vectors)
	multiply(s.out, s.gram, s.in)
	product := make([]float32, lanes)
	for _, column := range s.columns {
		clear(product)
		dense.Gather(product, s.in, column.Columns, column.Values)
		dense.Scatter(product, s.out, column.Columns, column.Values)
	}
	products, heldOut = separate(s.out, len(vectors)), s.eachFold()
	for i, fold := range s.folds {
		heldOut[fold] = append(heldOut[fold], products[fold][i])
	}
	for l, v := range products {
		f32.Mul(v, v, s.roots[l])
		mean := s.along(l, v)
		f32.AddScaled(v, -mean, s.roots[l])
		f32.AddScalar(heldOut[l], heldOut[l], -mean)
	}
	return products, heldOut
}

func (s *dual) coefficients(solutions [][]float32) [][]float32 {
	s.load(solutions)
	multiply(s.byColumn, s.columns, s.in)
	if s.columns == nil {
		for i, row := range s.x.Rows {
			dense.Scatter(strip(s.in, i), s.byColumn, row.Columns, row.Values)
		}
	}
	return separate(s.byColumn, len(solutions))
}

package ridge

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// problem is the stored part X of a matrix, with its rows' weights. Centring removes the matrix's offset.
type problem struct {
	x       *matrix.Matrix
	weights []float64
	// means holds the columns' means, and trace the sum of squares around them.
	means []float64
	trace float64
	// columns holds Xᵀ where the dual is solved, and gram XXᵀ where that is the quicker to multiply by.
	columns, gram []matrix.Row
}

// system is a matrix A for each of some lanes, such that a lane's ridge regression solves (A + λI)x = b.
// Lane l leaves out the rows of fold l, if there are folds.
type system interface {
	rightSides(y [][]float64) [][]float32
	apply(vectors [][]float32) [][]float32
	// heldOut returns each row's prediction by the lane that left it out, less that lane's mean.
	heldOut(solutions [][]float32) []float32
	coefficients(solutions [][]float32) [][]float64
	mean(lane int, y []float64) float64
}

func newProblem(x *matrix.Matrix, weights []float64) *problem {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(x.Rows))
	}
	p := &problem{x: x, weights: weights, means: make([]float64, x.Columns)}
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
	if len(x.Rows) < x.Columns {
		p.prepareDual()
	}
	return p
}

func (p *problem) system(folds []uint8, count int) system {
	f := folded{problem: p, folds: folds, totals: slices.Repeat([]float64{floats.Sum(p.weights)}, count)}
	for i, fold := range folds {
		f.totals[fold] -= p.weights[i]
	}
	if p.columns != nil {
		return newDual(f)
	}
	return newPrimal(f)
}

// folded is a problem whose lanes each leave out a fold.
type folded struct {
	*problem
	folds []uint8
	// totals holds the weight that each lane keeps.
	totals []float64
}

func (f folded) weight(lane, row int) float64 {
	if f.folds != nil && int(f.folds[row]) == lane {
		return 0
	}
	return f.weights[row]
}

func (f folded) mean(lane int, y []float64) float64 {
	sum := 0.0
	for i, value := range y {
		sum += f.weight(lane, i) * value
	}
	return sum / f.totals[lane]
}

// primal has A = XᵀWX and b = XᵀWy, with X and y centred. Its solution is the coefficients.
type primal struct {
	folded
	centres [][]float32
	in, out []cell
}

func newPrimal(f folded) *primal {
	s := &primal{folded: f, in: make([]cell, f.x.Columns), out: make([]cell, f.x.Columns)}
	var shares cell
	for l, total := range f.totals {
		shares[l] = float32(1 / total)
	}
	s.centres = s.sumRows(func(_ int, factors *cell) { *factors = shares })
	return s
}

// sumRows returns each lane's sum of its rows, each times its weight and a factor.
func (s *primal) sumRows(set func(row int, factors *cell)) [][]float32 {
	clear(s.out)
	factors := new(cell)
	for i := range s.x.Rows {
		set(i, factors)
		if s.folds != nil {
			factors[s.folds[i]] = 0
		}
		scatter(&s.x.Rows[i], s.out, factors, float32(s.weights[i]))
	}
	return separate(s.out, len(s.totals))
}

func (s *primal) rightSides(y [][]float64) [][]float32 {
	means := make([]float64, len(y))
	for l := range y {
		means[l] = s.mean(l, y[l])
	}
	return s.sumRows(func(row int, factors *cell) {
		for l, mean := range means {
			factors[l] = float32(y[l][row] - mean)
		}
	})
}

// load readies some vectors for products, and returns what centres those.
func (s *primal) load(vectors [][]float32) *cell {
	interleave(s.in, vectors)
	shift := new(cell)
	for l, v := range vectors {
		shift[l] = -f32.DotProduct(s.centres[l], v)
	}
	return shift
}

func (s *primal) apply(vectors [][]float32) [][]float32 {
	shift := s.load(vectors)
	return s.sumRows(func(row int, factors *cell) { gather(&s.x.Rows[row], s.in, shift, factors) })
}

func (s *primal) heldOut(solutions [][]float32) []float32 {
	shift, products := s.load(solutions), new(cell)
	predicted := make([]float32, len(s.folds))
	for i, fold := range s.folds {
		gather(&s.x.Rows[i], s.in, shift, products)
		predicted[i] = products[fold]
	}
	return predicted
}

func (s *primal) coefficients(solutions [][]float32) [][]float64 {
	all := make([][]float64, len(solutions))
	for l, solution := range solutions {
		all[l] = make([]float64, len(solution))
		for column, value := range solution {
			all[l][column] = float64(value)
		}
	}
	return all
}

// dual has A = SXXᵀS and b = Sy, with X and y centred and S² = W. The coefficients are XᵀS times its solution.
type dual struct {
	folded
	// roots holds each lane's S.
	roots   [][]float32
	in, out []cell
}

func (p *problem) prepareDual() {
	const mostForGram = 25 * lanes // making it takes a pass for each cell's worth of rows, and saves some dozens
	p.columns = columnsOf(p.x)
	n := len(p.x.Rows)
	if n > mostForGram || n*n > p.x.Filled() {
		return
	}
	all, in, out := make([]int32, n), make([]cell, n), make([]cell, n)
	for i := range all {
		all[i] = int32(i)
	}
	var gram []matrix.Row
	for first := 0; first < n; first += lanes {
		count := min(lanes, n-first)
		clear(in)
		for l := range count {
			in[first+l][l] = 1
		}
		p.timesGram(out, in)
		for _, values := range separate(out, count) {
			gram = append(gram, matrix.Row{Columns: all, Values: values})
		}
	}
	p.gram = gram
}

func columnsOf(x *matrix.Matrix) []matrix.Row {
	next := make([]int, x.Columns+1)
	for _, row := range x.Stored() {
		for _, column := range row.Columns {
			next[column+1]++
		}
	}
	rows, values := make([]int32, x.Filled()), make([]float32, x.Filled())
	columns := make([]matrix.Row, x.Columns)
	for j := range columns {
		next[j+1] += next[j]
		columns[j] = matrix.Row{Columns: rows[next[j]:next[j+1]], Values: values[next[j]:next[j+1]]}
	}
	for i, row := range x.Rows {
		for k, column := range row.Columns {
			rows[next[column]], values[next[column]] = int32(i), row.Values[k]
			next[column]++
		}
	}
	return columns
}

func (p *problem) timesGram(out, in []cell) {
	var zero, products cell
	if p.gram != nil {
		for i := range p.gram {
			gather(&p.gram[i], in, &zero, &out[i])
		}
		return
	}
	clear(out)
	for j := range p.columns {
		gather(&p.columns[j], in, &zero, &products)
		scatter(&p.columns[j], out, &products, 1)
	}
}

func newDual(f folded) *dual {
	n := len(f.weights)
	s := &dual{folded: f, roots: make([][]float32, len(f.totals)), in: make([]cell, n), out: make([]cell, n)}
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

// products returns A times each vector. It leaves the predictions of all rows in out, and returns their means.
func (s *dual) products(vectors [][]float32) (products [][]float32, means cell) {
	s.load(vectors)
	s.timesGram(s.out, s.in)
	products = separate(s.out, len(vectors))
	for l, v := range products {
		f32.Mul(v, v, s.roots[l])
		means[l] = s.along(l, v)
		f32.AddScaled(v, -means[l], s.roots[l])
	}
	return products, means
}

func (s *dual) apply(vectors [][]float32) [][]float32 {
	products, _ := s.products(vectors)
	return products
}

func (s *dual) heldOut(solutions [][]float32) []float32 {
	_, means := s.products(solutions)
	predicted := make([]float32, len(s.folds))
	for i, fold := range s.folds {
		predicted[i] = s.out[i][fold] - means[fold]
	}
	return predicted
}

func (s *dual) coefficients(solutions [][]float32) [][]float64 {
	s.load(solutions)
	all := make([][]float64, len(solutions))
	for l := range all {
		all[l] = make([]float64, len(s.columns))
	}
	var zero, products cell
	for j := range s.columns {
		gather(&s.columns[j], s.in, &zero, &products)
		for l := range all {
			all[l][j] = float64(products[l])
		}
	}
	return all
}

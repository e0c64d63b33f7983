package linear

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/stats/dense"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

const (
	// maxCondition bounds C times the loss's curvature and a row's squared length, which the
	// number of passes grows with. Rows of unit length stay far below it.
	maxCondition = 30
	maxEpochs    = 200
	// dualTolerance is the change in a pass, against the dual variables' own size, at which a class is
	// done. Its decision values are then right to about a thousandth.
	dualTolerance = 2e-3
	// From so many classes on, sharing each visit makes up for the random order of short rows.
	severalVectors = 5
	// From so many on, a kernel for each operation is quicker than a loop over the classes.
	kernelVectors = 16
	// A short row has fewer values than this.
	shortRow = 64
	// Past these sizes, the rows and the weights no longer stay in the cache.
	manyRows, manyColumns = 32_000, 3000
)

// dualSolver fits all classes in the same passes over the rows, by dual coordinate ascent
// (Shalev-Shwartz and Zhang 2013). A class's weights are Σ cost·α·y·x over the rows,
// and at the optimum each dual variable α is the negated slope of its row's loss.
type dualSolver struct {
	Parameters
	bank   *matrix.Bank
	labels []int
	// first is the class of the bank's first vector.
	first   int
	squares []float32
	alphas  []float32 // by row, then by vector
	table   *sigmoidTable
	// products and steps are those of one row. The sums of squares are those of one pass.
	products, steps, room, changes, sizes []float32
}

// suitsDual reports whether dual ascent is the quicker way. It needs fewer passes than
// L-BFGS and shares them among the classes, but takes the rows in random order.
func suitsDual(x *matrix.Matrix, vectors int, p Parameters) bool {
	suitsShape := isWideAndSparse(x) || vectors >= severalVectors || x.Filled() >= shortRow*len(x.Rows)
	return suitsShape && p.C*p.Loss.maxCurvature()*(1+x.MeanSquare()) <= maxCondition
}

// isWideAndSparse reports whether a matrix has many short rows, and so many columns that L-BFGS's
// preconditioner is a poor one.
func isWideAndSparse(x *matrix.Matrix) bool { return hasManyShortRows(x) && x.Columns > manyColumns }

func hasManyShortRows(x *matrix.Matrix) bool {
	return len(x.Rows) >= manyRows && x.Filled() < shortRow*len(x.Rows)
}

// solveDual sets the weights of the classes from first on, and reports which of them are done.
func solveDual(ctx context.Context, x *matrix.Matrix, labels []int, first int, p Parameters, weights [][]float64) (done []bool) {
	vectors := len(weights)
	a := &dualSolver{Parameters: p, labels: labels, first: first, table: sigmoids(),
		alphas:   make([]float32, len(labels)*vectors),
		products: make([]float32, vectors), steps: make([]float32, vectors), room: make([]float32, vectors),
		changes: make([]float32, vectors), sizes: make([]float32, vectors)}
	a.bank, a.squares = matrix.NewBank(x, vectors)
	// Each pass needs an order of its own. Which ones changes the result only within the tolerance.
	order, random, done := matrix.Range(len(labels)), rand.New(rand.NewPCG(1, 1)), make([]bool, vectors)
	inBlocks := hasManyShortRows(x)
	if inBlocks {
		order = order[:(len(order)+blockRows-1)/blockRows]
	}
	for pass := 0; pass < maxEpochs && slices.Contains(done, false) && ctx.Err() == nil; pass++ {
		clear(a.changes)
		clear(a.sizes)
		shuffle(random, order)
		if inBlocks {
			a.visitBlocks(x, order, random)
		} else {
			a.visitAhead(x, order)
		}
		for k := range done {
			done[k] = a.changes[k] <= dualTolerance*dualTolerance*a.sizes[k]
		}
	}
	for k := range weights {
		weights[k] = a.bank.Vector(k)
	}
	return done
}

func shuffle(random *rand.Rand, order []int) {
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
}

// A block is so many rows that follow each other, and so many blocks are mixed.
const blockRows, mixedBlocks = 8, 32

// visitBlocks serves short rows, which take longer to fetch one by one than to visit. Unmixed,
// blocks would need twice as many passes.
func (a *dualSolver) visitBlocks(x *matrix.Matrix, blocks []int, random *rand.Rand) {
	rows := make([]int, 0, blockRows*mixedBlocks)
	for some := range slices.Chunk(blocks, mixedBlocks) {
		rows = rows[:0]
		for _, at := range some {
			from, to := at*blockRows, min(at*blockRows+blockRows, len(a.labels))
			for row := from; row < to; row++ {
				rows = append(rows, row)
			}
			dense.Prefetch(x.Rows[from:to])
			a.bank.Prefetch(from, to)
			dense.Prefetch(a.labels[from:to])
			dense.Prefetch(a.squares[from:to])
			dense.Prefetch(a.alphas[from*len(a.steps) : to*len(a.steps)])
			if a.Weights != nil {
				dense.Prefetch(a.Weights[from:to])
			}
		}
		for _, row := range rows {
			dense.Prefetch(x.Rows[row].Columns)
			dense.Prefetch(x.Rows[row].Values)
		}
		shuffle(random, rows)
		a.visitAll(rows)
	}
}

// visitAhead asks for the next rows while it visits one, since they lie anywhere in memory.
func (a *dualSolver) visitAhead(x *matrix.Matrix, rows []int) {
	for i, row := range rows {
		if i+2 < len(rows) && len(a.steps) >= kernelVectors {
			next := rows[i+1]
			dense.Prefetch(x.Rows[rows[i+2]:][:1])
			dense.Prefetch(x.Rows[next].Columns)
			dense.Prefetch(x.Rows[next].Values)
			dense.Prefetch(a.alphas[next*len(a.steps):][:len(a.steps)])
		}
		a.visit(row)
	}
}

func (a *dualSolver) visitAll(rows []int) {
	for _, row := range rows {
		a.visit(row)
	}
}

// visit takes the row's product as its margin against each class, and for its own.
func (a *dualSolver) visit(row int) {
	a.bank.Products(row, a.products)
	own, cost, alphas := a.labels[row]-a.first, float32(a.cost(row)), a.alphas[row*len(a.products):][:len(a.products)]
	ours := own >= 0 && own < len(alphas)
	if ours {
		a.products[own] = -a.products[own]
	}
	switch {
	case a.Loss == Logistic && len(alphas) >= kernelVectors:
		a.stepLogistics(alphas, cost, cost*a.squares[row])
	case a.Loss == Logistic:
		a.stepLogistic(alphas, cost, cost*a.squares[row])
	default:
		a.stepHinge(alphas, cost, cost*a.squares[row])
		if f32.MaxAbs(a.steps) == 0 {
			return
		}
	}
	if ours {
		a.steps[own] = -a.steps[own]
	}
	a.bank.Add(row, a.steps)
}

// stepLogistic damps each α's step by a bound on the curvature along it,
// so that the dual objective always rises. q is the cost times the row's squared length.
func (a *dualSolver) stepLogistic(alphas []float32, cost, q float32) {
	products, steps, changes, sizes := a.products[:len(alphas)], a.steps[:len(alphas)], a.changes[:len(alphas)], a.sizes[:len(alphas)]
	for k, alpha := range alphas {
		target := a.table.at(-products[k])
		residual := target - alpha
		step := residual / (1 + q*min(0.25, target*(1-target)+abs(residual)))
		alphas[k], steps[k] = alpha+step, -cost*step
		changes[k] += residual * residual
		sizes[k] += alpha * alpha
	}
}

// stepLogistics is stepLogistic in vector kernels.
func (a *dualSolver) stepLogistics(alphas []float32, cost, q float32) {
	targets, residuals, bounds := a.products, a.steps, a.room
	f32.SigmoidInPlace(targets)
	f32.Sub(residuals, targets, alphas)
	f32.MulAdd(a.changes, residuals, residuals)
	f32.MulAdd(a.sizes, alphas, alphas)
	f32.SubFromScalar(bounds, targets, 1)
	f32.Mul(targets, targets, bounds)
	f32.Abs(bounds, residuals)
	f32.Add(bounds, bounds, targets)
	f32.Clamp(bounds, bounds, 0, 0.25)
	f32.Affine(bounds, bounds, q, 1)
	f32.Div(a.steps, residuals, bounds)
	f32.Add(alphas, alphas, a.steps)
	f32.Scale(a.steps, a.steps, -cost)
}

func (a *dualSolver) stepHinge(alphas []float32, cost, q float32) {
	products, steps, changes, sizes := a.products[:len(alphas)], a.steps[:len(alphas)], a.changes[:len(alphas)], a.sizes[:len(alphas)]
	damping := 1 / (1 + 2*q)
	for k, alpha := range alphas {
		step := max(-alpha, (2*(1+products[k])-alpha)*damping)
		alphas[k], steps[k] = alpha+step, -cost*step
		changes[k] += step * step / (damping * damping)
		sizes[k] += alpha * alpha
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

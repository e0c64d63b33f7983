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
	first, vectors int
	squares        []float32
	alphas         []float32 // by row, then by vector
	// rows are those to visit next.
	rows []int
	// products and steps are those of one row. The sums of squares are those of one pass.
	products, steps, changes, sizes []float32
}

func (a *dualSolver) alphasOf(row int) []float32 { return a.alphas[row*a.vectors:][:a.vectors] }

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
	a := &dualSolver{Parameters: p, labels: labels, first: first,
		alphas: make([]float32, len(labels)*min(len(weights), matrix.BankVectors))}
	// Under the hinge most α are 0 in the end, and among many short rows of two classes they lie all over.
	var all []float64
	if p.Loss == Logistic && (len(weights) > 1 || !hasManyShortRows(x)) {
		all = p.sum(make([]float64, x.Columns+1), x, matrix.Range(len(labels)))
	}
	for some := range slices.Chunk(weights, matrix.BankVectors) {
		a.vectors = len(some)
		a.bank, a.squares = matrix.NewBank(x, a.vectors)
		clear(a.alphas)
		if all != nil {
			a.start(x, all)
		}
		done = append(done, a.ascend(ctx, x)...)
		for k := range some {
			some[k] = a.bank.Vector(k)
		}
		a.bank.Close()
		a.first += a.vectors
	}
	return done
}

// ascend makes passes until the bank's vectors are done, and reports which are.
func (a *dualSolver) ascend(ctx context.Context, x *matrix.Matrix) (done []bool) {
	a.products, a.steps = make([]float32, a.bank.Width), make([]float32, a.bank.Width)
	a.changes, a.sizes = make([]float32, a.vectors), make([]float32, a.vectors)
	// Each pass needs an order of its own. Which ones changes the result only within the tolerance.
	blocks, random := matrix.Range((len(a.labels)+blockRows-1)/blockRows), rand.New(rand.NewPCG(1, 1))
	done = make([]bool, a.vectors)
	for pass := 0; pass < maxEpochs && slices.Contains(done, false) && ctx.Err() == nil; pass++ {
		clear(a.changes)
		clear(a.sizes)
		shuffle(random, blocks)
		for some := range slices.Chunk(blocks, mixedBlocks) {
			a.fetch(x, some)
			shuffle(random, a.rows)
			a.visit()
		}
		for k := range done {
			done[k] = a.changes[k] <= dualTolerance*dualTolerance*a.sizes[k]
		}
	}
	return done
}

func shuffle(random *rand.Rand, order []int) {
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
}

// A block is so many rows that follow each other, since short rows take longer to fetch one by one than to
// visit. So many blocks are mixed; unmixed, they would need twice as many passes.
const blockRows, mixedBlocks = 8, 32

// fetch lists the rows of some blocks, and asks the processor for them.
func (a *dualSolver) fetch(x *matrix.Matrix, blocks []int) {
	a.rows = a.rows[:0]
	for _, at := range blocks {
		from, to := at*blockRows, min(at*blockRows+blockRows, len(a.labels))
		for row := from; row < to; row++ {
			a.rows = append(a.rows, row)
		}
		dense.Prefetch(x.Rows[from:to])
		a.bank.Prefetch(from, to)
		dense.Prefetch(a.labels[from:to])
		dense.Prefetch(a.squares[from:to])
		dense.Prefetch(a.alphas[from*a.vectors : to*a.vectors])
		if a.Weights != nil {
			dense.Prefetch(a.Weights[from:to])
		}
	}
	for _, i := range a.rows {
		row := &x.Rows[i]
		first := min(len(row.Columns), shortRow) // the processor foresees the rest
		dense.Prefetch(row.Columns[:first])
		dense.Prefetch(row.Values[:first])
	}
}

// visit takes each row's product as its margin against each class, and for its own.
func (a *dualSolver) visit() {
	for _, row := range a.rows {
		a.bank.Products(row, a.products)
		own, cost := a.labels[row]-a.first, float32(a.cost(row))
		ours := own >= 0 && own < a.vectors
		if ours {
			a.products[own] = -a.products[own]
		}
		if a.Loss == Logistic {
			a.stepLogistic(a.alphasOf(row), cost, cost*a.squares[row])
		} else {
			a.stepHinge(a.alphasOf(row), cost, cost*a.squares[row])
		}
		if ours {
			a.steps[own] = -a.steps[own]
		}
		if a.Loss == Logistic || f32.MaxAbs(a.steps) > 0 {
			a.bank.Add(row, a.steps)
		}
	}
}

// stepLogistic damps each α's step by a bound on the curvature along it,
// so that the dual objective always rises. q is the cost times the row's squared length.
func (a *dualSolver) stepLogistic(alphas []float32, cost, q float32) {
	sigmoid(a.products)
	targets, steps, changes, sizes := a.products[:len(alphas)], a.steps[:len(alphas)], a.changes[:len(alphas)], a.sizes[:len(alphas)]
	for k, alpha := range alphas {
		target := targets[k]
		residual := target - alpha
		curvature := target*(1-target) + abs(residual)
		if curvature > 0.25 { // min is slower, since it heeds NaN
			curvature = 0.25
		}
		step := residual / (1 + q*curvature)
		alphas[k], steps[k] = alpha+step, -cost*step
		changes[k] += residual * residual
		sizes[k] += alpha * alpha
	}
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

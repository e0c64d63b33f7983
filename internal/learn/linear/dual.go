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
	// stiffest bounds C times the loss's curvature and a row's squared length, which the
	// number of passes grows with. Rows of unit length stay far below it.
	stiffest   = 30
	mostPasses = 200
	// settled is the change in a pass, against the shares' own size, at which a class is
	// done. Its decision values are then right to about a thousandth.
	settled = 2e-3
	// From so many classes on, sharing each visit makes up for the random order of short rows.
	severalVectors = 5
	// A short row has fewer values than this.
	shortRow = 64
)

// ascent fits all classes in the same passes over the rows, by dual coordinate ascent
// (Shalev-Shwartz and Zhang 2013). A class's weights are Σ cost·share·y·x over the rows,
// and at the optimum each share is the negated slope of its row's loss.
type ascent struct {
	Parameters
	bank   *matrix.Bank
	labels []int
	// first is the class of the bank's first vector.
	first   int
	squares []float32
	shares  []float32 // by row, then by vector
	table   *errorTable
	// products and steps are those of one row. The sums of squares are those of one pass.
	products, steps, changes, sizes []float32
}

// suitsAscent reports whether dual ascent is the quicker way. It needs fewer passes than
// descent and shares them among the classes, but takes the rows in random order.
func suitsAscent(x *matrix.Matrix, vectors int, p Parameters) bool {
	return (isSprawling(x) || vectors >= severalVectors || x.Filled() >= shortRow*len(x.Rows)) && p.C*p.Loss.sharpest()*(1+x.MeanSquare()) <= stiffest
}

// isSprawling reports whether a matrix has many short rows, and so many columns that descent's
// first guess is a poor one.
func isSprawling(x *matrix.Matrix) bool { return hasManyShortRows(x) && x.Columns > 10*mostCommon }

// ascend sets the weights of the classes from first on, and reports which of them are done.
func ascend(ctx context.Context, x *matrix.Matrix, labels []int, first int, p Parameters, weights [][]float64) (done []bool) {
	vectors := len(weights)
	a := &ascent{Parameters: p, labels: labels, first: first, table: errorRates(), shares: make([]float32, len(labels)*vectors),
		products: make([]float32, vectors), steps: make([]float32, vectors), changes: make([]float32, vectors), sizes: make([]float32, vectors)}
	a.bank, a.squares = matrix.NewBank(x, vectors)
	// Each pass needs an order of its own. Which ones changes the result only within the tolerance.
	order, random, done := matrix.Range(len(labels)), rand.New(rand.NewPCG(1, 1)), make([]bool, vectors)
	inRuns := hasManyShortRows(x)
	if inRuns {
		order = order[:(len(order)+run-1)/run]
	}
	for pass := 0; pass < mostPasses && slices.Contains(done, false) && ctx.Err() == nil; pass++ {
		clear(a.changes)
		clear(a.sizes)
		if shuffle(random, order); inRuns {
			a.visitRuns(x, order, random)
		} else {
			a.visitAll(order)
		}
		for k := range done {
			done[k] = a.changes[k] <= settled*settled*a.sizes[k]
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

// A run is so many rows that follow each other, and so many runs are mixed.
const run, mixed = 8, 32

// visitRuns serves short rows, which take longer to fetch one by one than to visit. Unmixed,
// runs would need twice as many passes.
func (a *ascent) visitRuns(x *matrix.Matrix, runs []int, random *rand.Rand) {
	rows := make([]int, 0, run*mixed)
	for some := range slices.Chunk(runs, mixed) {
		rows = rows[:0]
		for _, at := range some {
			from, to := at*run, min(at*run+run, len(a.labels))
			for row := from; row < to; row++ {
				rows = append(rows, row)
			}
			dense.Prefetch(x.Rows[from:to])
			a.bank.Prefetch(from, to)
			dense.Prefetch(a.labels[from:to])
			dense.Prefetch(a.squares[from:to])
			dense.Prefetch(a.shares[from*len(a.steps) : to*len(a.steps)])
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

func (a *ascent) visitAll(rows []int) {
	for _, row := range rows {
		a.visit(row)
	}
}

// visit takes the row's product as its margin against each class, and for its own.
func (a *ascent) visit(row int) {
	a.bank.Products(row, a.products)
	own, cost, shares := a.labels[row]-a.first, float32(a.cost(row)), a.shares[row*len(a.products):][:len(a.products)]
	if own >= 0 {
		a.products[own] = -a.products[own]
	}
	if a.Loss == Logistic {
		a.stepLogistic(shares, cost, cost*a.squares[row])
	} else if a.stepHinge(shares, cost, cost*a.squares[row]); f32.MaxAbs(a.steps) == 0 {
		return
	}
	if own >= 0 {
		a.steps[own] = -a.steps[own]
	}
	a.bank.Add(row, a.steps)
}

// stepLogistic damps each share's way to its goal by a bound on the curvature along it,
// so that the dual objective always rises.
func (a *ascent) stepLogistic(shares []float32, cost, stiffness float32) {
	products, steps, changes, sizes := a.products[:len(shares)], a.steps[:len(shares)], a.changes[:len(shares)], a.sizes[:len(shares)]
	for k, share := range shares {
		goal := a.table.at(-products[k])
		way := goal - share
		step := way / (1 + stiffness*min(0.25, goal*(1-goal)+magnitude(way)))
		shares[k], steps[k] = share+step, -cost*step
		changes[k] += way * way
		sizes[k] += share * share
	}
}

func (a *ascent) stepHinge(shares []float32, cost, stiffness float32) {
	products, steps, changes, sizes := a.products[:len(shares)], a.steps[:len(shares)], a.changes[:len(shares)], a.sizes[:len(shares)]
	damping := 1 / (1 + 2*stiffness)
	for k, share := range shares {
		step := max(-share, (2*(1+products[k])-share)*damping)
		shares[k], steps[k] = share+step, -cost*step
		changes[k] += step * step / (damping * damping)
		sizes[k] += share * share
	}
}

func magnitude(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

package linear

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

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
	// A pass takes at least fewestRuns runs of rows in a new order. Long runs spare cache misses.
	fewestRuns = 1000
)

// ascent fits all classes in the same passes over the rows, by dual coordinate ascent
// (Shalev-Shwartz and Zhang 2013). A class's weights are Σ cost·share·y·x over the rows,
// and at the optimum each share is the negated slope of its row's loss.
type ascent struct {
	loss Loss
	bank *matrix.Bank
	// labels holds the vector that each row speaks for, or -1.
	labels         []int
	costs, squares []float32
	shares         []float32 // by row, then by vector
	run            int
	table          *errorTable
	// products and steps are those of one row. The sums of squares are those of one pass.
	products, steps, changes, sizes []float32
}

// ascend returns the weights of the classes from first on, and which of them are done.
// It returns zeros for a problem that Newton's method suits better.
func ascend(ctx context.Context, x *matrix.Matrix, labels []int, first, classes int, p Parameters) (weights [][]float64, done []bool) {
	random, vectors := rand.New(rand.NewPCG(1, 1)), classes-first // the order changes only rounding
	weights, done = make([][]float64, vectors), make([]bool, vectors)
	if p.C*p.Loss.sharpest()*(1+x.MeanSquare()) > stiffest {
		for k := range weights {
			weights[k] = make([]float64, x.Columns+1)
		}
		return weights, done
	}
	a := newAscent(x, labels, first, vectors, p, random)
	runs := matrix.Range((len(labels) + a.run - 1) / a.run)
	for pass, all := 0, false; pass < mostPasses && !all && ctx.Err() == nil; pass++ {
		a.pass(runs)
		all = true
		for k := range done {
			done[k] = a.changes[k] <= settled*settled*a.sizes[k]
			all = all && done[k]
		}
		random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	}
	for k := range weights {
		weights[k] = a.bank.Vector(k)
	}
	return weights, done
}

func newAscent(x *matrix.Matrix, labels []int, first, vectors int, p Parameters, random *rand.Rand) *ascent {
	order := shuffled(len(labels), random)
	a := &ascent{loss: p.Loss, labels: make([]int, len(order)), costs: make([]float32, len(order)), run: max(1, len(order)/fewestRuns), table: errorRates(),
		shares: make([]float32, len(order)*vectors), products: make([]float32, vectors), steps: make([]float32, vectors),
		changes: make([]float32, vectors), sizes: make([]float32, vectors)}
	for i, row := range order {
		a.labels[i], a.costs[i] = labels[row]-first, float32(p.cost(row))
	}
	x = x.Reordered(order)
	a.bank, a.squares = matrix.NewBank(x, vectors)
	return a
}

// shuffled returns an order of the rows that is random enough, and quick to read in. Of very
// many it shuffles neighbours together, and then mixes as many of those as a cache holds.
func shuffled(rows int, random *rand.Rand) []int {
	const mixed = 4096
	order, together := make([]int, 0, rows), min(1+rows/(4*mixed), 16)
	for _, start := range random.Perm((rows + together - 1) / together) {
		for row := start * together; row < min(rows, (start+1)*together); row++ {
			order = append(order, row)
		}
	}
	for part := range slices.Chunk(order, mixed) {
		random.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
	}
	return order
}

func (a *ascent) pass(runs []int) {
	clear(a.changes)
	clear(a.sizes)
	for _, run := range runs {
		for row := run * a.run; row < min((run+1)*a.run, len(a.labels)); row++ {
			a.visit(row)
		}
	}
}

// visit takes the row's product as its margin against each class, and for its own.
func (a *ascent) visit(row int) {
	a.bank.Products(row, a.products)
	own, shares := a.labels[row], a.shares[row*len(a.products):][:len(a.products)]
	if own >= 0 {
		a.products[own] = -a.products[own]
	}
	if a.loss == Logistic {
		a.stepLogistic(shares, a.costs[row], a.costs[row]*a.squares[row])
	} else if a.stepHinge(shares, a.costs[row], a.costs[row]*a.squares[row]); f32.MaxAbs(a.steps) == 0 {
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

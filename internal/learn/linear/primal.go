package linear

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

const maxIterations, historySize = 5000, 10

// lbfgs minimises the objective of one class against the rest by limited-memory BFGS
// (Nocedal 1980). A step costs one pass over the rows, in their order. Vectors end in the intercept.
type lbfgs struct {
	Parameters
	x      *matrix.Operator
	labels []int
	// signs holds each row's −y for the class that is being fitted, and costs that times its cost, in the order of x.
	signs, costs []float32
	// slopeSum sums the sizes of the rows' slopes in the last gradient.
	slopeSum       float64
	preconditioner *preconditioner
}

// correction is a step s that was taken, with the change y that it made to the gradient, and their product.
type correction struct {
	step, gradient []float64
	product        float64
}

func newLBFGS(x *matrix.Matrix, labels []int, p Parameters) *lbfgs {
	operator := matrix.NewOperator(x)
	return &lbfgs{Parameters: p, x: operator, labels: labels, signs: make([]float32, len(labels)), costs: make([]float32, len(labels)),
		preconditioner: newPreconditioner(operator, p.C*p.Loss.maxCurvature()*float64(len(labels)))}
}

// minimise changes w in place.
func (l *lbfgs) minimise(ctx context.Context, class int, w []float64) {
	for place, row := range l.x.Order {
		sign := float32(1)
		if l.labels[row] == class {
			sign = -1
		}
		l.signs[place], l.costs[place] = sign, sign*float32(l.cost(int(row)))
	}
	gradient := l.gradient(w)
	var history []correction
	for i := 0; i < maxIterations && math.Sqrt(floats.Dot(gradient, gradient)) > l.tolerance() && ctx.Err() == nil; i++ {
		step := l.direction(gradient, history)
		if i == 0 && len(w) > len(l.labels) { // the classes are separable, and the first step would be too long
			floats.Scale(-2*floats.Dot(gradient, step)/l.curvatureAlong(step), step)
		}
		next := l.lineSearch(w, step, gradient)
		if next == nil {
			return
		}
		floats.SubTo(gradient, next, gradient)
		if product := floats.Dot(step, gradient); product > 0 {
			history = append(history, correction{step, gradient, product})
		}
		if len(history) > historySize {
			history = history[1:]
		}
		gradient = next
	}
}

// tolerance is the gradient's length at which to stop. The penalty makes the distance to the optimum
// at most that length. The second bound keeps clear of the rounding in large sums.
func (l *lbfgs) tolerance() float64 { return max(1e-3*min(l.C, 1), 2e-6*l.slopeSum) }

// curvatureAlong returns the highest curvature along a step, which is that at zero. It sizes the first step:
// one that overshoots lands where the loss is flat, and the way back from there is slow.
func (l *lbfgs) curvatureAlong(step []float64) float64 {
	sum, last := 0.0, len(step)-1
	l.x.Apply(nil, step[:last], step[last], func(place int, products []float32) {
		for i, product := range products {
			sum += float64(abs(l.costs[place+i]) * product * product)
		}
	})
	return floats.Dot(step, step) + l.Loss.maxCurvature()*sum
}

func (l *lbfgs) gradient(w []float64) []float64 {
	gradient, last := make([]float64, len(w)), len(w)-1
	l.slopeSum = 0
	gradient[last] = l.x.Apply(gradient[:last], w[:last], w[last], l.slopes)
	floats.Add(gradient, w)
	return gradient
}

// slopes replaces each row's product by the slope of its cost times its loss.
func (l *lbfgs) slopes(place int, products []float32) {
	f32.Mul(products, products, l.signs[place:])
	if l.Loss == Logistic {
		f32.SigmoidInPlace(products)
	} else {
		f32.Affine(products, products, 2, 2)
		f32.ReLUInPlace(products)
	}
	f32.Mul(products, products, l.costs[place:])
	l.slopeSum += float64(f32.DotProduct(products, l.signs[place:]))
}

// direction is the two-loop recursion (Nocedal and Wright 2006, algorithm 7.4).
func (l *lbfgs) direction(gradient []float64, history []correction) []float64 {
	step, alphas := floats.ScaleTo(make([]float64, len(gradient)), -1, gradient), make([]float64, len(history))
	for i, c := range slices.Backward(history) {
		alphas[i] = floats.Dot(c.step, step) / c.product
		floats.AddScaled(step, -alphas[i], c.gradient)
	}
	l.preconditioner.solve(step)
	if history != nil {
		last := history[len(history)-1]
		solved := l.preconditioner.solve(slices.Clone(last.gradient))
		floats.Scale(last.product/floats.Dot(last.gradient, solved), step)
	}
	for i, c := range history {
		floats.AddScaled(step, alphas[i]-floats.Dot(c.gradient, step)/c.product, c.step)
	}
	return step
}

// lineSearch shortens a step until it does not overshoot by much, takes it, and returns the gradient
// there. It goes by slopes, which single precision gives far better than values (Hager and
// Zhang 2005). It returns nil where rounding leaves no way down.
func (l *lbfgs) lineSearch(w, step, gradient []float64) []float64 {
	reached := make([]float64, len(w))
	for range 30 {
		next := l.gradient(floats.AddTo(reached, w, step))
		before, after := floats.Dot(gradient, step), floats.Dot(next, step)
		if after <= -0.8*before {
			copy(w, reached)
			return next
		}
		floats.Scale(max(0.05, before/(before-after)), step)
	}
	return nil
}

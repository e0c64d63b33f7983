package linear

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

const mostSteps, remembered = 5000, 10

// descent minimises the objective of one class against the rest by limited-memory BFGS
// (Nocedal 1980). A step costs one pass over the rows, in their order. Vectors end in the intercept.
type descent struct {
	Parameters
	x      *matrix.Operator
	labels []int
	// signs holds each row's −y for the class that is being fitted, and costs that times its cost, in the order of x.
	signs, costs []float32
	// pull sums the sizes of the rows' slopes in the last gradient.
	pull float64
	// spare holds vectors that are no longer needed.
	spare [][]float64
	guess *guess
}

// change is a step that was taken, with the change that it made to the gradient.
type change struct {
	step, gradient []float64
	product        float64
}

func newDescent(x *matrix.Matrix, labels []int, p Parameters) *descent {
	operator := matrix.NewOperator(x)
	return &descent{Parameters: p, x: operator, labels: labels, signs: make([]float32, len(labels)), costs: make([]float32, len(labels)),
		guess: newGuess(x, operator, p.C*p.Loss.sharpest()*float64(len(labels)))}
}

// minimise changes w in place.
func (d *descent) minimise(ctx context.Context, class int, w []float64) {
	for place, row := range d.x.Order {
		sign := float32(1)
		if d.labels[row] == class {
			sign = -1
		}
		d.signs[place], d.costs[place] = sign, sign*float32(d.cost(int(row)))
	}
	gradient := d.gradient(w)
	var changes []change
	for i := 0; i < mostSteps && math.Sqrt(floats.Dot(gradient, gradient)) > d.tolerance() && ctx.Err() == nil; i++ {
		step := d.direction(gradient, changes)
		if i == 0 && len(w) > len(d.labels) { // with so many features the classes can be parted, and the guess is too bold
			floats.Scale(-2*floats.Dot(gradient, step)/d.sharpestAlong(step), step)
		}
		next := d.move(w, step, gradient)
		if next == nil {
			return
		}
		floats.SubTo(gradient, next, gradient)
		if product := floats.Dot(step, gradient); product > 0 {
			changes = append(changes, change{step, gradient, product})
		}
		if len(changes) > remembered {
			d.spare, changes = append(d.spare, changes[0].step, changes[0].gradient), changes[1:]
		}
		gradient = next
	}
}

// tolerance is the gradient's length at which to stop. The penalty makes the distance to the optimum
// at most that length. The second bound keeps clear of the rounding in large sums.
func (d *descent) tolerance() float64 { return max(1e-3*min(d.C, 1), 2e-6*d.pull) }

// sharpestAlong returns the highest curvature along a step, which is that at zero. It sizes the first step:
// one that overshoots lands where the loss is flat, and the way back from there is slow.
func (d *descent) sharpestAlong(step []float64) float64 {
	sum, last := 0.0, len(step)-1
	d.x.Apply(nil, step[:last], step[last], func(place int, products []float32) {
		for i, product := range products {
			sum += float64(magnitude(d.costs[place+i]) * product * product)
		}
	})
	return floats.Dot(step, step) + d.Loss.sharpest()*sum
}

// vector returns room for a vector, with any content.
func (d *descent) vector() (v []float64) {
	if len(d.spare) == 0 {
		return make([]float64, len(d.guess.inverse))
	}
	v, d.spare = d.spare[len(d.spare)-1], d.spare[:len(d.spare)-1]
	return v
}

func (d *descent) gradient(w []float64) []float64 {
	gradient, last := d.vector(), len(w)-1
	d.pull = 0
	gradient[last] = d.x.Apply(gradient[:last], w[:last], w[last], d.slopes)
	floats.Add(gradient, w)
	return gradient
}

// slopes replaces each row's product by the slope of its cost times its loss.
func (d *descent) slopes(place int, products []float32) {
	if f32.Mul(products, products, d.signs[place:]); d.Loss == Logistic {
		f32.SigmoidInPlace(products)
	} else {
		f32.Affine(products, products, 2, 2)
		f32.ReLUInPlace(products)
	}
	f32.Mul(products, products, d.costs[place:])
	d.pull += float64(f32.DotProduct(products, d.signs[place:]))
}

func (d *descent) direction(gradient []float64, changes []change) []float64 {
	step, amounts := floats.ScaleTo(d.vector(), -1, gradient), make([]float64, len(changes))
	for i, c := range slices.Backward(changes) {
		amounts[i] = floats.Dot(c.step, step) / c.product
		floats.AddScaled(step, -amounts[i], c.gradient)
	}
	if d.guess.solve(step); changes != nil {
		last := changes[len(changes)-1]
		guessed := d.guess.solve(append(d.vector()[:0], last.gradient...))
		floats.Scale(last.product/floats.Dot(last.gradient, guessed), step)
		d.spare = append(d.spare, guessed)
	}
	for i, c := range changes {
		floats.AddScaled(step, amounts[i]-floats.Dot(c.gradient, step)/c.product, c.step)
	}
	return step
}

// move shortens a step until it does not overshoot by much, takes it, and returns the gradient
// there. It goes by slopes, which single precision gives far better than values (Hager and
// Zhang 2005). It returns nil where rounding leaves no way down.
func (d *descent) move(w, step, gradient []float64) []float64 {
	reached := d.vector()
	for range 30 {
		next := d.gradient(floats.AddTo(reached, w, step))
		before, after := floats.Dot(gradient, step), floats.Dot(next, step)
		if after <= -0.8*before {
			copy(w, reached)
			d.spare = append(d.spare, reached)
			return next
		}
		floats.Scale(max(0.05, before/(before-after)), step)
	}
	return nil
}

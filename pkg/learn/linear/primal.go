package linear

import (
	"context"
	"slices"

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
	table  *errorTable
	// The first guess at the Hessian is diag(1/inverse) + mass·mean·meanᵀ. Without it, the
	// commonest features and what all rows share would take most of the steps.
	inverse, scaledMean []float64
	meanFactor          float64
}

// change is a step that was taken, with the change that it made to the gradient.
type change struct {
	step, gradient []float64
	product        float64
}

func newDescent(x *matrix.Matrix, labels []int, p Parameters) *descent {
	d := &descent{Parameters: p, x: matrix.NewOperator(x), labels: labels, table: errorRates(), inverse: slices.Repeat([]float64{1}, x.Columns+1)}
	mass := p.C * p.Loss.sharpest() * float64(len(labels))
	mean, variances := x.Moments()
	for column, variance := range variances {
		d.inverse[column] = 1 / (1 + mass*variance)
	}
	mean = append(mean, 1)
	d.scaledMean = floats.MulTo(make([]float64, len(mean)), mean, d.inverse)
	d.meanFactor = mass / (1 + mass*floats.Dot(mean, d.scaledMean))
	return d
}

// minimise changes w in place.
func (d *descent) minimise(ctx context.Context, class int, w []float64) {
	// The penalty makes the distance to the optimum at most the gradient's length. The
	// second bound keeps clear of the rounding in large sums.
	tolerance := max(1e-3*min(d.C, 1), 1e-6*d.C*float64(len(d.labels)))
	gradient := d.gradient(class, w)
	var changes []change
	for i := 0; i < mostSteps && floats.Dot(gradient, gradient) > tolerance*tolerance && ctx.Err() == nil; i++ {
		step := d.direction(gradient, changes)
		next := d.move(class, w, step, gradient)
		if next == nil {
			return
		}
		floats.SubTo(gradient, next, gradient)
		if product := floats.Dot(step, gradient); product > 0 {
			changes = append(changes[max(0, len(changes)-remembered+1):], change{step, gradient, product})
		}
		gradient = next
	}
}

func (d *descent) gradient(class int, w []float64) []float64 {
	gradient, last, total := make([]float64, len(w)), len(w)-1, 0.0
	d.x.Apply(gradient[:last], w[:last], func(i int, product float64) float64 {
		sign := -1.0
		if d.labels[i] == class {
			sign = 1
		}
		margin := sign * (product + w[last])
		share := 2 * max(0, 1-margin)
		if d.Loss == Logistic {
			share = float64(d.table.at(float32(margin)))
		}
		times := -d.cost(i) * share * sign
		total += times
		return times
	})
	gradient[last] = total
	floats.Add(gradient, w)
	return gradient
}

// guess multiplies by the inverse of the first guess at the Hessian, in place.
func (d *descent) guess(v []float64) []float64 {
	along := floats.Dot(d.scaledMean, v)
	floats.Mul(v, d.inverse)
	floats.AddScaled(v, -d.meanFactor*along, d.scaledMean)
	return v
}

func (d *descent) direction(gradient []float64, changes []change) []float64 {
	step, amounts := floats.ScaleTo(make([]float64, len(gradient)), -1, gradient), make([]float64, len(changes))
	for i, c := range slices.Backward(changes) {
		amounts[i] = floats.Dot(c.step, step) / c.product
		floats.AddScaled(step, -amounts[i], c.gradient)
	}
	if d.guess(step); changes != nil {
		last := changes[len(changes)-1]
		floats.Scale(last.product/floats.Dot(last.gradient, d.guess(slices.Clone(last.gradient))), step)
	}
	for i, c := range changes {
		floats.AddScaled(step, amounts[i]-floats.Dot(c.gradient, step)/c.product, c.step)
	}
	return step
}

// move shortens a step until it does not overshoot by much, takes it, and returns the gradient
// there. It goes by slopes, which single precision gives far better than values (Hager and
// Zhang 2005). It returns nil where rounding leaves no way down.
func (d *descent) move(class int, w, step, gradient []float64) []float64 {
	reached := make([]float64, len(w))
	for range 30 {
		next := d.gradient(class, floats.AddTo(reached, w, step))
		before, after := floats.Dot(gradient, step), floats.Dot(next, step)
		if after <= -0.8*before {
			copy(w, reached)
			return next
		}
		floats.Scale(max(0.05, before/(before-after)), step)
	}
	return nil
}

package linear

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// problem minimises the objective of its Parameters by Newton steps, each found by conjugate
// gradients and a line search (Hsia, Zhu and Lin 2017). Vectors end in the intercept.
type problem struct {
	Parameters
	x          *matrix.Operator
	signs      []float64
	w          []float64
	margins    []float64
	curvatures []float64
}

// newProblem sets one class against the rest. Minimising it changes start in place.
func newProblem(x *matrix.Operator, labels []int, class int, parameters Parameters, start []float64) *problem {
	rows := len(labels)
	p := &problem{parameters, x, make([]float64, rows), start, make([]float64, rows), make([]float64, rows)}
	p.apply(nil, start, func(i int, product float64) float64 {
		if p.signs[i] = -1; labels[i] == class {
			p.signs[i] = 1
		}
		p.margins[i] = p.signs[i] * product
		return 0
	})
	return p
}

func (p *problem) minimise(ctx context.Context) {
	// The penalty makes the distance to the optimum at most the gradient's length. The
	// second bound keeps clear of the rounding in large sums.
	tolerance := max(1e-3*min(p.C, 1), 1e-6*p.C*float64(len(p.signs)))
	for range 100 {
		gradient := p.gradient()
		if floats.Norm(gradient, 2) <= tolerance || ctx.Err() != nil || !p.move(p.direction(gradient, tolerance), gradient) {
			break
		}
	}
}

// apply is the operator's Apply with the intercept's column of ones.
func (p *problem) apply(out, v []float64, factor func(i int, product float64) float64) {
	last, intercept, total := len(p.w)-1, 0.0, 0.0
	var weights, sums []float64
	if v != nil {
		weights, intercept = v[:last], v[last]
	}
	if out != nil {
		sums = out[:last]
	}
	p.x.Apply(sums, weights, func(i int, product float64) float64 {
		times := factor(i, product+intercept)
		total += times
		return times
	})
	if out != nil {
		out[last] = total
	}
}

func (p *problem) gradient() []float64 {
	gradient := make([]float64, len(p.w))
	p.apply(gradient, nil, func(i int, _ float64) float64 {
		slope, curvature := p.Loss.derivatives(p.margins[i])
		p.curvatures[i] = p.cost(i) * curvature
		return p.cost(i) * slope * p.signs[i]
	})
	floats.Add(gradient, p.w)
	return gradient
}

// direction solves Hessian·step = −gradient, no more exactly than a Newton step needs.
func (p *problem) direction(gradient []float64, tolerance float64) []float64 {
	step, curved := make([]float64, len(p.w)), make([]float64, len(p.w))
	residual := floats.ScaleTo(make([]float64, len(p.w)), -1, gradient)
	search, left := slices.Clone(residual), floats.Dot(residual, residual)
	enough := max(0.01*left, 0.25*tolerance*tolerance)
	for i := 0; i < 250 && left > enough; i++ {
		p.apply(curved, search, func(i int, product float64) float64 { return p.curvatures[i] * product })
		floats.Add(curved, search)
		length := left / floats.Dot(search, curved)
		floats.AddScaled(step, length, search)
		floats.AddScaled(residual, -length, curved)
		before := left
		left = floats.Dot(residual, residual)
		floats.AddScaledTo(search, residual, left/before, search)
	}
	return step
}

// move goes along a step, halving it until the objective falls, and reports whether it did.
func (p *problem) move(step, gradient []float64) bool {
	changes := make([]float64, len(p.margins))
	p.apply(nil, step, func(i int, product float64) float64 { changes[i] = product * p.signs[i]; return 0 })
	objective := func(length float64) float64 {
		sum := length*floats.Dot(p.w, step) + length*length*floats.Dot(step, step)/2
		for i, margin := range p.margins {
			sum += p.cost(i) * p.Loss.value(margin+length*changes[i])
		}
		return sum
	}
	start, slope := objective(0), floats.Dot(gradient, step)
	for length := 1.0; length > 1e-6; length /= 2 {
		if objective(length) <= start+0.01*length*slope {
			floats.AddScaled(p.w, length, step)
			floats.AddScaled(p.margins, length, changes)
			return true
		}
	}
	return false
}

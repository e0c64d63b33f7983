package linear

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// problem minimises ½|w|² + C·Σ loss(y·w·x) by Newton steps, each found by conjugate
// gradients and a line search (Hsia, Zhu and Lin 2017). Vectors end in the intercept.
type problem struct {
	Parameters
	x          *matrix.Operator
	signs      []float64
	w          []float64
	margins    []float64
	curvatures []float64
}

func newProblem(x *matrix.Operator, signs []float64, parameters Parameters) *problem {
	rows, columns := x.Dims()
	return &problem{parameters, x, signs, make([]float64, columns+1), make([]float64, rows), make([]float64, rows)}
}

func (p *problem) minimise(ctx context.Context) []float64 {
	// The penalty makes the distance to the optimum at most the gradient's length. The
	// second bound keeps clear of the rounding in large sums.
	tolerance := max(1e-3*min(p.C, 1), 1e-6*p.C*float64(len(p.signs)))
	for range 100 {
		gradient := p.gradient()
		if floats.Norm(gradient, 2) <= tolerance || ctx.Err() != nil || !p.move(p.direction(gradient, tolerance), gradient) {
			break
		}
	}
	return p.w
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
		_, slope, curvature := p.Loss(p.margins[i])
		p.curvatures[i] = p.C * curvature
		return p.C * slope * p.signs[i]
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
			value, _, _ := p.Loss(margin + length*changes[i])
			sum += p.C * value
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

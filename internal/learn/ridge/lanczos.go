package ridge

import (
	"context"
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/lists"
)

// mostSteps ends a search that rounding keeps from its tolerance.
const mostSteps = 1000

// lanczos solves (A + λI)x = b for each lane of a system, and keeps what it learns for the next λ.
type lanczos struct {
	system system
	spaces []krylov
	// first is the first lane that has to converge.
	first int
}

// krylov is an orthonormal basis Q in which A is tridiagonal: α lies on the diagonal, and β[1:] beside it.
// β[0] is the length of b. There is one more of Q and of β than of α.
type krylov struct {
	q           [][]float32
	alpha, beta []float64
	// heldOut holds what each of Q but the last predicts for the lane's fold, so that judging a λ takes no pass.
	heldOut [][]float32
}

func newLanczos(s system, y [][]float64) *lanczos {
	solver := &lanczos{system: s, spaces: make([]krylov, len(y))}
	for l, b := range s.rightSides(y) {
		solver.spaces[l].extend(b)
	}
	return solver
}

func (s *lanczos) converge(ctx context.Context, lambda, tolerance float64) {
	for steps := len(s.spaces[0].alpha); steps < mostSteps && ctx.Err() == nil && !s.converged(lambda, tolerance); steps++ {
		last := lists.Map(s.spaces, func(k krylov) []float32 { return k.q[steps] })
		products, heldOut := s.system.apply(last)
		for l := range s.spaces {
			s.spaces[l].step(products[l], heldOut[l])
		}
	}
}

// coefficients returns those of the lanes that have to converge.
func (s *lanczos) coefficients(ctx context.Context, lambda float64) (all [][]float64) {
	s.converge(ctx, lambda, tolerance)
	solutions := lists.Map(s.spaces, func(k krylov) []float32 { return k.combine(make([]float32, len(k.q[0])), k.q, lambda) })
	for _, own := range s.system.coefficients(solutions)[s.first:] {
		weights := lists.Map(own, func(value float32) float64 { return float64(value) })
		all = append(all, weights)
	}
	return all
}

// combine adds to a sum the solution, or its image, given the basis or its images.
func (k *krylov) combine(sum []float32, vectors [][]float32, lambda float64) []float32 {
	coordinates, _ := k.project(lambda)
	for j, times := range coordinates {
		f32.AddScaled(sum, float32(times), vectors[j])
	}
	return sum
}

func (s *lanczos) converged(lambda, tolerance float64) bool {
	for _, k := range s.spaces[s.first:] {
		_, residual := k.project(lambda)
		if residual > tolerance*k.beta[0] {
			return false
		}
	}
	return true
}

// step takes A times the last vector.
func (k *krylov) step(v, heldOut []float32) {
	j := len(k.alpha)
	if j > 0 {
		f32.AddScaled(v, float32(-k.beta[j]), k.q[j-1])
	}
	alpha := f32.DotProduct(v, k.q[j])
	f32.AddScaled(v, -alpha, k.q[j])
	k.alpha, k.heldOut = append(k.alpha, float64(alpha)), append(k.heldOut, heldOut)
	k.extend(v)
}

func (k *krylov) extend(v []float32) {
	beta := math.Sqrt(float64(f32.SumOfSquares(v)))
	if beta > 0 {
		f32.Scale(v, v, float32(1/beta))
	}
	k.q, k.beta = append(k.q, v), append(k.beta, beta)
}

// project solves the tridiagonal system, and returns the solution in the basis and the length of its residual.
func (k *krylov) project(lambda float64) (y []float64, residual float64) {
	m := len(k.alpha)
	if m == 0 {
		return nil, k.beta[0]
	}
	y, pivots := make([]float64, m), make([]float64, m)
	y[0], pivots[0] = k.beta[0], k.alpha[0]+lambda
	for j := 1; j < m; j++ {
		factor := k.beta[j] / pivots[j-1]
		y[j], pivots[j] = -factor*y[j-1], k.alpha[j]+lambda-factor*k.beta[j]
	}
	y[m-1] /= pivots[m-1]
	for j := m - 2; j >= 0; j-- {
		y[j] = (y[j] - k.beta[j+1]*y[j+1]) / pivots[j]
	}
	return y, k.beta[m] * math.Abs(y[m-1])
}

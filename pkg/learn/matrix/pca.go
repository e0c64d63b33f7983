package matrix

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Component is a principal component.
type Component struct {
	// Scores places each row on the component.
	Scores []float64
	// Loadings is its direction, of length 1.
	Loadings []float64
	// Share is the part of the total variance that it holds.
	Share float64
}

// PrincipalComponents returns the first components. Each one's largest loading is positive.
func PrincipalComponents(m *Matrix, count int, random *rand.Rand) []Component {
	centred := &Matrix{Columns: m.Columns, Rows: m.Rows, Offset: m.Totals(Range(len(m.Rows)))}
	floats.Scale(-1/float64(len(m.Rows)), centred.Offset)
	total := -float64(len(m.Rows)) * floats.Dot(centred.Offset, centred.Offset)
	for _, row := range m.Rows {
		for _, value := range row.Values {
			total += float64(value) * float64(value)
		}
	}
	operator := NewOperator(centred)
	product := func(out, v []float64) { operator.Apply(out, v, 0, func(int, []float32) {}) }
	const tolerance = 1e-5 // of single precision
	var axes [][]float64
	components := make([]Component, count)
	for c := range components {
		axes = append(axes, leadingAxis(product, m.Columns, tolerance, axes, random))
		scores := make([]float64, len(m.Rows))
		operator.Apply(nil, axes[c], 0, func(place int, products []float32) {
			for i, product := range products {
				scores[operator.Order[place+i]] = float64(product)
			}
		})
		components[c] = Component{Scores: scores, Loadings: axes[c], Share: floats.Dot(scores, scores) / total}
	}
	return components
}

// symmetric sets out to the product of a symmetric matrix and a vector.
type symmetric func(out, v []float64)

// leadingAxis returns the eigenvector of the largest eigenvalue at right angles to the earlier
// ones, or zeros if no positive one is left.
func leadingAxis(product symmetric, size int, tolerance float64, earlier [][]float64, random *rand.Rand) []float64 {
	const mostRestarts = 25
	axis := make([]float64, size)
	for i := range axis {
		axis[i] = random.NormFloat64()
	}
	for restart, converged := 0, false; restart < mostRestarts && !converged; restart++ {
		orthogonalise(axis, earlier)
		axis, converged = lanczos(product, tolerance, axis, earlier)
	}
	floats.Scale(math.Copysign(1, floats.Max(axis)+floats.Min(axis)), axis)
	return axis
}

// orthogonalise removes from a vector its parts along some axes.
func orthogonalise(vector []float64, axes [][]float64) {
	for _, axis := range axes {
		floats.AddScaled(vector, -floats.Dot(vector, axis), axis)
	}
}

// lanczos finds the best axis among the first few products of a start (Lanczos 1950).
func lanczos(product symmetric, tolerance float64, start []float64, earlier [][]float64) (axis []float64, converged bool) {
	const mostVectors, nothing = 20, 1e-12
	var basis [][]float64
	var ritz mat.Dense
	tridiagonal, next, length := mat.NewSymDense(mostVectors+1, nil), start, floats.Norm(start, 2)
	for ; len(basis) < mostVectors && !converged; length = floats.Norm(next, 2) {
		last := len(basis)
		floats.Scale(1/length, next)
		basis, next = append(basis, next), make([]float64, len(start))
		product(next, basis[last])
		orthogonalise(next, earlier)
		tridiagonal.SetSym(last, last, floats.Dot(next, basis[last]))
		orthogonalise(next, basis)
		tridiagonal.SetSym(last, last+1, floats.Norm(next, 2))

		var eigen mat.EigenSym
		if !eigen.Factorize(tridiagonal.SliceSym(0, last+1), true) || !(eigen.Values(nil)[last] > nothing) {
			return make([]float64, len(start)), true
		}
		ritz.Reset()
		eigen.VectorsTo(&ritz)
		converged = tridiagonal.At(last, last+1)*math.Abs(ritz.At(last, last)) <= tolerance*eigen.Values(nil)[last]
	}
	axis = make([]float64, len(start))
	for i, vector := range basis {
		floats.AddScaled(axis, ritz.At(i, len(basis)-1), vector)
	}
	return axis, converged
}

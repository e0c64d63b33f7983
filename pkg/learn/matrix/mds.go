package matrix

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
)

// Scale is classical multidimensional scaling (Torgerson 1952), as in R's cmdscale: it places rows so that they
// lie about as far apart as their distances say. A dimension's Share is that of the positive
// eigenvalues, and its farthest row lies on the positive side. It has no loadings.
func Scale(distances [][]float64, count int) []Component {
	products := doubleCentred(distances)
	product := func(out, v []float64) { f64.DotProductBatch(out, products, v) }
	const tolerance = 1e-10
	// All eigenvectors would take several times as long as all eigenvalues and the few that are shown.
	var axes [][]float64
	random := rand.New(rand.NewPCG(1, 1))
	for range min(count, len(distances)) {
		axes = append(axes, leadingAxis(product, len(distances), tolerance, axes, random))
	}
	values, total := eigenvalues(products), 0.0
	for _, value := range values {
		total += max(0, value)
	}
	components := make([]Component, count)
	for c := range components {
		components[c].Scores = make([]float64, len(distances))
		if c < len(values) && values[c] > tolerance*total {
			floats.ScaleTo(components[c].Scores, math.Sqrt(values[c]), axes[c])
			components[c].Share = values[c] / total
		}
	}
	return components
}

// eigenvalues uses a symmetric matrix up, and returns the largest first. It takes Householder's
// reflections to a tridiagonal one as LAPACK's dsytd2 does, but by rows, which is five times as fast as gonum's.
func eigenvalues(a [][]float64) []float64 {
	var lapack gonum.Implementation
	diagonal, beside, room := make([]float64, len(a)), make([]float64, len(a)), make([]float64, len(a))
	for i := len(a) - 1; i > 0; i-- {
		v, w := a[i][:i], room[:i]
		beta, tau := lapack.Dlarfg(i, v[i-1], v, 1)
		diagonal[i], beside[i-1], v[i-1] = a[i][i], beta, 1
		for j, row := range a[:i] {
			w[j] = f64.DotProduct(row[:j+1], v[:j+1])
			f64.AddScaled(w[:j], v[j], row[:j])
		}
		floats.Scale(tau, w)
		floats.AddScaled(w, -tau/2*floats.Dot(w, v), v)
		for j, row := range a[:i] {
			f64.AddScaled(row[:j+1], -v[j], w[:j+1])
			f64.AddScaled(row[:j+1], -w[j], v[:j+1])
		}
	}
	diagonal[0] = a[0][0]
	if !lapack.Dsterf(len(a), diagonal, beside) {
		return nil
	}
	slices.Reverse(diagonal)
	return diagonal
}

// doubleCentred returns the inner products of points around the origin that have some distances.
func doubleCentred(distances [][]float64) (products [][]float64) {
	n := len(distances)
	means := make([]float64, n)
	for i, row := range distances {
		means[i] = floats.Dot(row, row) / float64(n)
	}
	mean := floats.Sum(means) / float64(n)
	for i, row := range distances {
		products = append(products, make([]float64, n))
		for k, distance := range row {
			products[i][k] = (means[i] + means[k] - mean - distance*distance) / 2
		}
	}
	return products
}

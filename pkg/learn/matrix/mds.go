package matrix

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Scale is classical multidimensional scaling (Torgerson 1952), as in R's cmdscale: it places rows so that they
// lie about as far apart as their distances say. A dimension's Share is that of the positive
// eigenvalues, and its farthest row lies on the positive side. It has no loadings.
func Scale(distances [][]float64, count int) []Component {
	products := doubleCentred(distances)
	// All eigenvectors would take several times as long as all eigenvalues and the few that are shown.
	var eigen mat.EigenSym
	values, total := make([]float64, len(distances)), 0.0
	if eigen.Factorize(products, false) {
		eigen.Values(values)
	}
	for _, value := range values {
		total += max(0, value)
	}
	product := func(out, v []float64) {
		for i := range out {
			out[i] = floats.Dot(products.RawSymmetric().Data[i*len(v):][:len(v)], v)
		}
	}
	const tolerance = 1e-10
	var axes [][]float64
	components, random := make([]Component, count), rand.New(rand.NewPCG(1, 1))
	for c := range components {
		components[c].Scores = make([]float64, len(distances))
		if c >= len(values) || values[len(values)-1-c] <= tolerance*total {
			continue
		}
		value := values[len(values)-1-c]
		axes = append(axes, leadingAxis(product, len(distances), tolerance, axes, random))
		floats.ScaleTo(components[c].Scores, math.Sqrt(value), axes[c])
		components[c].Share = value / total
	}
	return components
}

// doubleCentred returns the inner products of points around the origin that have some distances.
func doubleCentred(distances [][]float64) *mat.SymDense {
	n := len(distances)
	means, products := make([]float64, n), make([]float64, 0, n*n)
	for i, row := range distances {
		means[i] = floats.Dot(row, row) / float64(n)
	}
	mean := floats.Sum(means) / float64(n)
	for i, row := range distances {
		for k, distance := range row {
			products = append(products, (means[i]+means[k]-mean-distance*distance)/2)
		}
	}
	return mat.NewSymDense(n, products)
}

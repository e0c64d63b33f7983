package matrix

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/mds"
)

// Scale is classical multidimensional scaling, as in R's cmdscale: it places rows so that they
// lie about as far apart as their distances say. A dimension's Share is that of the positive
// eigenvalues, and its farthest row lies on the positive side. It has no loadings.
func Scale(distances [][]float64, count int) []Component {
	var places mat.Dense
	found, values := mds.TorgersonScaling(&places, make([]float64, len(distances)), mat.NewSymDense(len(distances), slices.Concat(distances...)))
	components := make([]Component, count)
	for c := range components {
		scores := make([]float64, len(distances))
		if components[c].Scores = scores; c < found {
			mat.Col(scores, c, &places)
			floats.Scale(math.Copysign(1, floats.Max(scores)+floats.Min(scores)), scores)
			components[c].Share = values[c] / floats.Sum(values[:found])
		}
	}
	return components
}

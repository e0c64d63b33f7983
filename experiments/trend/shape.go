package trend

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
)

// stepFinder tells a step from a gradual change. A step must fit clearly better than any cubic does,
// since gradual changes are seldom straight: most follow an S.
type stepFinder struct {
	*sample
	// cubics holds an orthonormal basis of those, each times the square roots of the cells' weights.
	cubics [][]float64
}

func newStepFinder(x *sample) stepFinder {
	f := stepFinder{sample: x}
	span := x.observations[len(x.observations)-1].X - x.observations[0].X
	for degree := range 4 {
		v := lists.Map(f.cells, func(c cell) float64 { return math.Sqrt(c.weight) * math.Pow((c.number-x.Mean)/span, float64(degree)) })
		if length := f.residual(v); length > 1e-8 {
			floats.Scale(1/length, v)
			f.cubics = append(f.cubics, v)
		}
	}
	return f
}

// residual takes the cubics out of a vector, and returns the length of what is left.
func (f stepFinder) residual(v []float64) float64 {
	for _, basis := range f.cubics {
		floats.AddScaled(v, -floats.Dot(v, basis), basis)
	}
	return floats.Norm(v, 2)
}

// find returns the first number after a feature's step, or NaN.
func (f stepFinder) find(t *trend) float64 {
	// Either side has this share of the weight at least, and the likelihood ratio statistic is at least clear.
	const leastShare, clear = 0.1, 4
	means, within := f.cellMeans(t)
	var whole, total, weight, sum, explained float64
	for i, c := range f.cells {
		whole, total = whole+c.weight, total+c.weight*means[i]
	}
	floats.AddConst(-total/whole, means)
	at := math.NaN()
	for i, c := range f.cells {
		if i > 0 && c.number > f.cells[i-1].number && min(weight, whole-weight) >= leastShare*whole {
			if own := sum * sum * whole / (weight * (whole - weight)); own > explained {
				explained, at = own, c.number
			}
		}
		weight, sum = weight+c.weight, sum+c.weight*means[i]
		means[i] *= math.Sqrt(c.weight)
	}
	left := max(0, within+floats.Dot(means, means)-explained)
	gradual := within + math.Pow(f.residual(means), 2)
	if len(f.cubics) == 4 && float64(f.Clusters)*math.Log(gradual/left) > clear {
		return at
	}
	return math.NaN()
}

// cellMeans returns a feature's adjusted mean in each cell, and its weighted sum of squares within them.
func (f stepFinder) cellMeans(t *trend) (means []float64, within float64) {
	means = make([]float64, len(f.cells))
	shift := f.Visit(t.column, t.Damping, func(at int, _, value float64) {
		means[f.cellOf[at]] += f.Weight(at) * value
		within += f.Weight(at) * value * value
	})
	for i, c := range f.cells {
		within -= means[i] * means[i] / c.weight
		means[i] = means[i]/c.weight - shift(c.first)
	}
	return means, max(0, within)
}

package matrix

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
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

// PrincipalComponents returns the first components, by power iteration. Each one's
// largest loading is positive.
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
	var axes [][]float64
	components := make([]Component, count)
	for c := range components {
		axes = append(axes, leadingAxis(operator, axes, random))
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

// leadingAxis returns the direction of most variance at right angles to the earlier
// ones, or zeros if no variance is left.
func leadingAxis(operator *Operator, earlier [][]float64, random *rand.Rand) []float64 {
	columns := len(operator.offset)
	axis, next := make([]float64, columns), make([]float64, columns)
	for i := range axis {
		axis[i] = random.NormFloat64()
	}
	for range 500 {
		operator.Apply(next, axis, 0, func(int, []float32) {})
		for _, other := range earlier {
			floats.AddScaled(next, -floats.Dot(next, other), other)
		}
		length := floats.Norm(next, 2)
		if length < 1e-12 {
			return make([]float64, columns)
		}
		floats.Scale(math.Copysign(1/length, floats.Max(next)+floats.Min(next)), next)
		if axis, next = next, axis; floats.Distance(axis, next, 2) < 1e-5 {
			break
		}
	}
	return axis
}

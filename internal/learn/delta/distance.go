package delta

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/dense"
)

// Distance is a way to say how far apart two texts are.
type Distance struct {
	Name string
	// raw marks a distance between frequencies, not z-scores.
	raw bool
	// scaled marks one between rows of length 1.
	scaled  bool
	between func(a, b []float64) float64
}

// Distances lists the distances, defined as in the R package stylo.
func Distances() []Distance {
	return []Distance{
		{Name: "delta", between: func(a, b []float64) float64 { return floats.Distance(a, b, 1) / float64(len(a)) }},
		{Name: "cosine-delta", scaled: true, between: func(a, b []float64) float64 { return max(0, 1-f64.DotProduct(a, b)) }},
		{Name: "eder", between: eder},
		{Name: "argamon", between: func(a, b []float64) float64 { return floats.Distance(a, b, 2) / float64(len(a)) }},
		{Name: "minmax", raw: true, between: minMax},
	}
}

// DistanceNames lists the names of the Distances.
func DistanceNames() (names []string) {
	return lists.Map(Distances(), func(d Distance) string { return d.Name })
}

// Named returns the distance of one of the DistanceNames.
func Named(name string) Distance { return Distances()[slices.Index(DistanceNames(), name)] }

// scale gives a row the length 1, if the distance needs that.
func (d Distance) scale(row []float64) {
	if !d.scaled {
		return
	}
	if square := f64.DotProduct(row, row); square > 0 {
		f64.Scale(row, row, 1/math.Sqrt(square))
	}
}

// cosineOf takes two vectors' dot product, and the product of their squared lengths.
func cosineOf(product, squares float64) float64 {
	if squares > 0 {
		return product / math.Sqrt(squares)
	}
	return 0
}

// eder weighs a feature by its rank, the most frequent highest.
func eder(a, b []float64) (sum float64) {
	for j := range a {
		sum += math.Abs(a[j]-b[j]) * float64(len(a)-j+1)
	}
	return sum / float64(len(a))
}

func minMax(a, b []float64) float64 {
	apart := floats.Distance(a, b, 1)
	if apart == 0 {
		return 0
	}
	return 2 * apart / (floats.Sum(a) + floats.Sum(b) + apart) // 1 − Σ min / Σ max
}

// Table holds texts' relative frequencies, with the most frequent feature first.
type Table struct {
	Rows [][]float64
	// Known is the number of leading rows that z-scores are fitted on. The others are disputed.
	Known int
}

// outlying is the z-score past which a frequency tells of a text's subject, not its style.
const outlying = 3

// ZScores centres and scales each column by the known rows. A disputed text's z-scores are
// held to what a known text's can reach: otherwise its heroine's name, rare in the others,
// would outweigh all other words.
func (t Table) ZScores() [][]float64 { return t.clone().standardise() }

func (t Table) clone() Table {
	return Table{slices.Collect(slices.Chunk(slices.Concat(t.Rows...), len(t.Rows[0]))), t.Known}
}

// standardise is ZScores in place.
func (t Table) standardise() [][]float64 {
	reach := max(outlying, float64(t.Known-1)/math.Sqrt(float64(t.Known)))
	means, sds := make([]float64, len(t.Rows[0])), make([]float64, len(t.Rows[0]))
	for _, row := range t.Rows[:t.Known] {
		f64.Add(means, means, row)
	}
	floats.Scale(1/float64(t.Known), means)
	for i, row := range t.Rows {
		f64.Sub(row, row, means)
		if i < t.Known {
			f64.FMA(sds, row, row, sds)
		}
	}
	for j, squares := range sds {
		if sds[j] = math.Sqrt(squares / float64(t.Known-1)); !(sds[j] > 1e-9*math.Abs(means[j])) {
			sds[j] = math.Inf(1) // a feature that does not vary says nothing
		}
	}
	for _, row := range t.Rows {
		f64.Div(row, row, sds)
		f64.Clamp(row, row, -reach, reach)
	}
	return t.Rows
}

func (d Distance) values(t Table) [][]float64 {
	if d.raw {
		return t.nonNegative()
	}
	return t.ZScores()
}

// nonNegative raises each column that has values below 0, as an encoder's do, until its least is 0.
func (t Table) nonNegative() [][]float64 {
	least := make([]float64, len(t.Rows[0]))
	for _, row := range t.Rows {
		for j, value := range row {
			least[j] = min(least[j], value)
		}
	}
	return lists.Map(t.Rows, func(row []float64) []float64 { return floats.SubTo(make([]float64, len(row)), row, least) })
}

// Matrix returns the distance between each two rows.
func (d Distance) Matrix(t Table) [][]float64 {
	rows := d.values(t)
	distances := make([][]float64, len(rows))
	for i, row := range rows {
		d.scale(row)
		distances[i] = make([]float64, len(rows))
	}
	const block = 32 // so many rows stay in the cache while the others pass
	for first := 0; first < len(rows); first += block {
		for i := first; i < len(rows); i++ {
			for k := first; k < min(i, first+block); k++ {
				distances[i][k] = d.between(rows[i], rows[k])
				distances[k][i] = distances[i][k]
			}
		}
	}
	return distances
}

// Rough returns a function that gives Matrix above the diagonal, for tables of so many rows and at most so many columns.
// It works in single precision where that is several times as fast, uses a table up, and overwrites its last answer.
func (d Distance) Rough(rows, columns int) func(Table) [][]float64 {
	if !d.scaled {
		return d.Matrix
	}
	values := make([]float32, rows*columns)
	var vectors dense.Vectors
	distances := slices.Collect(slices.Chunk(make([]float64, rows*rows), rows))
	return func(t Table) [][]float64 {
		width := len(t.Rows[0])
		values = values[:rows*width]
		for i, row := range t.standardise() {
			d.scale(row)
			rounded := values[i*width:][:len(row)]
			for j, value := range row {
				rounded[j] = float32(value)
			}
		}
		vectors.Pack(values, width)
		for i, products := range vectors.Gram() {
			later := distances[i][i+1:]
			for k, product := range products[i+1:][:len(later)] {
				later[k] = float64(1 - product)
			}
			f64.ReLUInPlace(later)
		}
		return distances
	}
}

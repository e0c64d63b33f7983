// Package spatial finds how the features of texts vary with their places.
//
// A [Survey] holds the counts of independent units, each at a place. [Survey.Test] asks which features are
// regional, and whether places that lie farther apart differ more. [Survey.Smooth] and [Survey.Isogloss]
// map one feature, and [Survey.Distances] and [Survey.Regions] all of them together.
package spatial

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/stats/dense"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Survey is the rates of features in units, with the units' places.
type Survey struct {
	Places []orb.Point
	Cells  geo.Cells
	// place and weight have an entry for each unit. evidence sums each place's weights.
	place            []int
	weight, evidence []float64
	// rows holds each unit's rates over the root of the overall rate, which is their scale.
	// Euclidean distances between such rows are the χ² distances of correspondence analysis.
	rows    []matrix.Row
	squares []float64
	scale   []float64
	// stratum numbers each unit's, and strata holds their mean rows. Both are nil without covariates.
	stratum []int
	strata  [][]float32
}

// NewSurvey takes each unit's counts, which it uses up, its length above 0, and its index among the places.
// A unit weighs as its length does, up to twice the median: one prolific writer does not speak for a town.
func NewSurvey(counts *matrix.Matrix, lengths []float64, place []int, places []orb.Point, cells geo.Cells) *Survey {
	s := &Survey{Places: places, Cells: cells, place: place, rows: counts.Rows}
	s.scale, s.evidence = make([]float64, counts.Columns), make([]float64, len(places))
	heaviest, total := 2*median(lengths), 0.0
	for u, row := range s.rows {
		weight := min(lengths[u], heaviest)
		s.weight, total = append(s.weight, weight), total+weight
		s.evidence[place[u]] += weight
		for k, column := range row.Columns {
			s.scale[column] += weight * float64(row.Values[k]) / lengths[u]
		}
	}
	for column, sum := range s.scale {
		s.scale[column] = math.Sqrt(sum / total)
	}
	s.squares = make([]float64, len(s.rows))
	for u, row := range s.rows {
		for k, column := range row.Columns {
			row.Values[k] /= float32(lengths[u] * s.scale[column])
			s.squares[u] += float64(row.Values[k]) * float64(row.Values[k])
		}
	}
	return s
}

// HoldConstant takes each unit's stratum, numbered from 0. From then on all but Rates go by how units depart from their stratum's mean.
func (s *Survey) HoldConstant(stratum []int) {
	s.stratum, s.strata = stratum, make([][]float32, slices.Max(stratum)+1)
	totals := make([]float64, len(s.strata))
	for u, at := range stratum {
		totals[at] += s.weight[u]
	}
	for at := range s.strata {
		s.strata[at] = make([]float32, len(s.scale))
	}
	for u, at := range stratum {
		add(s.strata[at], s.weight[u]/totals[at], &s.rows[u])
	}
	for u, row := range s.rows {
		mean := s.strata[stratum[u]]
		s.squares[u] += float64(f32.DotProduct(mean, mean))
		for k, column := range row.Columns {
			s.squares[u] -= 2 * float64(mean[column]*row.Values[k])
		}
	}
}

func add(sum []float32, times float64, row *matrix.Row) {
	factor, values := float32(times), row.Values[:len(row.Columns)]
	for k, column := range row.Columns {
		sum[column] += factor * values[k]
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// profiles holds each place's mean row, less the mean of all places.
type profiles struct {
	values []float32
	rows   [][]float32
	centre []float32
	// noise is the part of a row's squared length that comes from the sample of its units.
	noise  []float64
	packed dense.Vectors
	apart  [][]float64
}

func (s *Survey) newProfiles() *profiles {
	features := len(s.scale)
	p := &profiles{values: make([]float32, len(s.Places)*features), centre: make([]float32, features), noise: make([]float64, len(s.Places))}
	p.rows = slices.Collect(slices.Chunk(p.values, features))
	p.apart = slices.Collect(slices.Chunk(make([]float64, len(p.rows)*len(p.rows)), len(p.rows)))
	return p
}

// average fills the profiles for units at the given places, with the given weights.
func (s *Survey) average(p *profiles, place []int, weight []float64) *profiles {
	clear(p.values)
	clear(p.centre)
	// A place sums its units' weights, their squares, and those times the units' squared lengths.
	sums, mixture := make([]struct{ total, squares, own float64 }, len(p.rows)), make([]float64, len(p.rows)*len(s.strata))
	for u, at := range place {
		sum, w := &sums[at], weight[u]
		sum.total, sum.squares, sum.own = sum.total+w, sum.squares+w*w, sum.own+w*w*s.squares[u]
		add(p.rows[at], w, &s.rows[u])
		if s.strata != nil {
			mixture[at*len(s.strata)+s.stratum[u]] += w
		}
	}
	for i, w := range mixture {
		if w > 0 {
			f32.AddScaled(p.rows[i/len(s.strata)], -float32(w), s.strata[i%len(s.strata)])
		}
	}
	for at, row := range p.rows {
		share := 1 / max(sums[at].total, 1e-9) // a permutation may leave a place empty
		own, concentration := sums[at].own*share*share, sums[at].squares*share*share
		f32.Scale(row, row, float32(share))
		// Products of different units estimate the true squared length without bias; the rest is noise.
		square := float64(f32.DotProduct(row, row))
		p.noise[at] = max(0, own-concentration*square) / max(1e-3, 1-concentration)
		f32.AddScaled(p.centre, 1/float32(len(p.rows)), row)
	}
	for _, row := range p.rows {
		f32.Sub(row, row, p.centre)
	}
	return p
}

// distances takes the noise out, or else a thin place would seem unlike all others. The next call overwrites them.
func (p *profiles) distances() [][]float64 {
	p.packed.Pack(p.values, len(p.centre))
	products := p.packed.Gram()
	for i, row := range p.apart {
		row[i] = 0
		for j := i + 1; j < len(row); j++ {
			square := float64(products[i][i]+products[j][j]-2*products[i][j]) - p.noise[j] - p.noise[i]
			row[j] = math.Sqrt(max(0, square))
			p.apart[j][i] = row[j]
		}
	}
	return p.apart
}

// Distances returns the χ² distance between each two places, less what sampling noise adds to it.
func (s *Survey) Distances() [][]float64 {
	return s.average(s.newProfiles(), s.place, s.weight).distances()
}

// Rates returns each feature's rate at each place.
func (s *Survey) Rates() [][]float64 {
	rates := make([][]float64, len(s.scale))
	for column := range rates {
		rates[column] = make([]float64, len(s.Places))
	}
	for u, row := range s.rows {
		share := s.weight[u] / s.evidence[s.place[u]]
		for k, column := range row.Columns {
			rates[column][s.place[u]] += share * float64(row.Values[k]) * s.scale[column]
		}
	}
	return rates
}

package spatial

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Tests says how far the features follow the map.
type Tests struct {
	// Moran holds each feature's Moran's I over each place's nearest Neighbours, and P its one-sided p-value.
	Moran, P   []float64
	Neighbours int
	// Mantel is the correlation of linguistic with geographic distance.
	Mantel, MantelP float64
}

// Test sets each statistic against two nulls, and takes the larger p-value. In one, the units are permuted:
// unit i moves to the place of unit donors[i]. That keeps each place's size, and so allows for the noise of thin
// places, which often lie together. In the other, whole places are permuted, which allows for places that
// each have their own subjects and follow no map.
func (s *Survey) Test(ctx context.Context, permutations int, donors func(*rand.Rand) []int, random *rand.Rand) (Tests, error) {
	kilometres := geo.Distances(s.Places)
	t := Tests{Neighbours: max(2, min(6, len(s.Places)/5))}
	neighbours, unmoved := nearest(kilometres, t.Neighbours), matrix.Range(len(s.Places))
	observed := s.average(s.newProfiles(), s.place, s.weight)
	distances := observed.distances()
	t.Moran, t.Mantel = moran(observed.rows, neighbours, unmoved, 0), mantel(distances, kilometres, unmoved)
	// A rare word that occurs only in some large, neighbouring places has a high I by chance. So what is
	// tested has a denominator no smaller than the Poisson noise of all places, which is the same for every feature.
	noise := 0.0
	for _, words := range s.evidence {
		noise += 1 / words
	}
	damped := moran(observed.rows, neighbours, unmoved, noise)

	var morans [2][][]float64
	var mantels [2][]float64
	permuted, place := s.newProfiles(), make([]int, len(s.place))
	for range permutations {
		if ctx.Err() != nil {
			return t, ctx.Err()
		}
		for u, donor := range donors(random) {
			place[u] = s.place[donor]
		}
		s.average(permuted, place, s.weight)
		order := random.Perm(len(s.Places))
		morans[0] = append(morans[0], moran(permuted.rows, neighbours, unmoved, noise))
		morans[1] = append(morans[1], moran(observed.rows, neighbours, order, noise))
		mantels[0] = append(mantels[0], mantel(permuted.distances(), kilometres, unmoved))
		mantels[1] = append(mantels[1], mantel(distances, kilometres, order))
	}
	t.MantelP = max(stats.PValue(t.Mantel, mantels[0]), stats.PValue(t.Mantel, mantels[1]))
	t.P = pooledP(damped, morans[0])
	for feature, p := range pooledP(damped, morans[1]) {
		t.P[feature] = max(t.P[feature], p)
	}
	return t, nil
}

// nearest lists each place's k nearest others.
func nearest(kilometres [][]float64, k int) (neighbours [][]int) {
	for i, row := range kilometres {
		others := slices.Delete(matrix.Range(len(row)), i, i+1)
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(row[a], row[b]) })
		neighbours = append(neighbours, others[:k])
	}
	return neighbours
}

// moran returns Moran's I (1950) of each column of centred rows, with row-standardised weights.
// Place i has the row order[i]. A column that does not vary has NaN.
func moran(rows [][]float32, neighbours [][]int, order []int, leastSquares float64) []float64 {
	features := len(rows[0])
	lag, products, squares := make([]float32, features), make([]float32, features), make([]float32, features)
	for i, near := range neighbours {
		clear(lag)
		for _, j := range near {
			f32.Add(lag, lag, rows[order[j]])
		}
		own := rows[order[i]]
		f32.FMA(products, own, lag, products)
		f32.FMA(squares, own, own, squares)
	}
	const rounding = 1e-12
	values := slices.Repeat([]float64{math.NaN()}, features)
	for f, square := range squares {
		if square > rounding {
			values[f] = float64(products[f]) / max(leastSquares, float64(square)) / float64(len(neighbours[0]))
		}
	}
	return values
}

// mantel returns the correlation of two sets of distances (Mantel 1967), or 0 if either does not vary.
func mantel(distances, kilometres [][]float64, order []int) float64 {
	var x, y, xx, yy, xy float64
	for i, row := range kilometres {
		moved := distances[order[i]]
		for j, km := range row[:i] {
			distance := moved[order[j]]
			x, xx = x+distance, xx+distance*distance
			y, yy = y+km, yy+km*km
			xy += distance * km
		}
	}
	n := float64(len(order) * (len(order) - 1) / 2)
	r := (n*xy - x*y) / math.Sqrt((n*xx-x*x)*(n*yy-y*y))
	if math.IsNaN(r) || math.IsInf(r, 0) {
		return 0
	}
	return r
}

// pooledP sets each feature's observed value against the draws of all features (Storey and Tibshirani 2003). A few
// hundred permutations so give the small p-values that a correction for thousands of features needs. A feature
// whose own draws reach its value more often than that gets their share.
func pooledP(observed []float64, null [][]float64) []float64 {
	// The draws are counted in bins, since there are millions. Those in the observed value's bin count as reaching it.
	const bins, widest = 1 << 15, 2
	bin := func(value float64) int { return int(max(0, min(bins-1, bins*(value+widest)/(2*widest)))) }
	p, reaching := make([]float64, len(observed)), make([]int, bins+1)
	for _, draw := range null {
		for f, value := range draw {
			if math.IsNaN(value) {
				continue
			}
			reaching[bin(value)]++
			if value+1e-6 > observed[f] {
				p[f] += 1 / float64(len(null)+1)
			}
		}
	}
	for i := bins - 1; i >= 0; i-- {
		reaching[i] += reaching[i+1]
	}
	for f, value := range observed {
		if math.IsNaN(value) {
			p[f] = math.NaN()
		} else {
			p[f] = max(p[f], float64(1+reaching[bin(value)])/float64(1+reaching[0]))
		}
	}
	return p
}

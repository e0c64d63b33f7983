package prediction

import (
	"math"
	"strconv"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Each further region doubles the splits. A sample of so many records is enough to find the regions.
const mostRegions, regionSample = 12, 500

// A model leans away from what is held out, so one that reads nothing can swap north with south and east with west, which looks
// like two dialects. Each fold leans once, and so few cannot pass for evidence. Among more, only units of one fold are compared.
const fewFolds = 10

// splitP tests the best split of the regions in two, on the first seed, with Bonferroni's correction for all splits.
func (c Cell) splitP() float64 {
	records := c.Runs()[0]
	blocks, stratum := 1, func(r *Record) string { return r.Stratum }
	if folds := len(Folds(records)); folds > fewFolds {
		blocks, stratum = folds, func(r *Record) string { return strconv.Itoa(r.Fold) + " " + r.Stratum }
	}
	g := newRegions(records)
	sides := g.bestSplit(c.observe(records, g.truth, g.predicted, stratum))
	// The t-test allows for cross-validation, and the score test for the far tail that the correction asks about.
	p := max(scoreP(sides, blocks), stats.Association(sides, c.validation(records)).PAbove())
	if math.IsNaN(p) {
		return 1
	}
	return p * float64(g.splits())
}

// regions make classes of places. They follow from the true places alone, so the test owes nothing for their choice.
type regions struct {
	count   int
	nearest func(orb.Point) int
}

// newRegions cuts Ward's tree, which keeps a small and remote island apart.
func newRegions(records []Record) regions {
	random, points := seed.Stream(0, "regions"), make([]orb.Point, min(len(records), regionSample))
	for i := range points {
		// One from each stretch, at random, since a fixed step could meet the same town every time.
		from, to := i*len(records)/len(points), (i+1)*len(records)/len(points)
		points[i] = records[from+random.IntN(to-from)].Numeric.True.Place.Point()
	}
	places := lists.Distinct(points, func(p orb.Point) orb.Point { return p })
	clusters := tree.WardInPlace(geo.Distances(points)).Cut(min(mostRegions, len(places)))
	return regions{len(clusters), geo.Nearest(lists.Map(clusters, func(n *tree.Node) orb.Point {
		return geo.Centre(lists.Map(n.Leaves, func(i int) orb.Point { return points[i] }))
	}))}
}

func (g regions) truth(r *Record) []stats.Term {
	return []stats.Term{{Index: g.nearest(r.Numeric.True.Place.Point()), Value: 1}}
}

func (g regions) predicted(r *Record) []stats.Term {
	return []stats.Term{{Index: g.nearest(r.Numeric.Predicted.Place.Point()), Value: 1}}
}

// splits counts the ways to part the regions in two. A split's bits are the regions of one side, which never has the last.
func (g regions) splits() int { return 1<<(g.count-1) - 1 }

// bestSplit turns observations of regions into ones of two sides, those on which truth and prediction agree most.
func (g regions) bestSplit(observations []stats.Observation) []stats.Observation {
	covariance, best, most := g.covariance(observations), 0, math.Inf(-1)
	for split := 1; split <= g.splits(); split++ {
		var sum float64
		for i := range g.count {
			for j := range g.count {
				if split>>i&(split>>j)&1 == 1 {
					sum += covariance[i][j]
				}
			}
		}
		if sum > most+1e-9 { // or rounding would decide ties
			best, most = split, sum
		}
	}
	for _, o := range observations {
		for _, terms := range [][]stats.Term{o.Truth, o.Predicted} {
			for i, term := range terms {
				terms[i] = stats.Term{Value: term.Value * float64(best>>term.Index&1)}
			}
		}
	}
	return observations
}

// covariance is that of the true and the predicted regions, within strata, where each unit counts once.
func (g regions) covariance(observations []stats.Observation) (covariance [mostRegions][mostRegions]float64) {
	type margin struct {
		weight    float64
		predicted [mostRegions]float64
	}
	sizes, strata := sizesOf(observations)
	margins := make([]margin, strata)
	for _, o := range observations {
		margins[o.Stratum].weight += 1 / sizes[o.Unit]
		for _, term := range o.Predicted {
			margins[o.Stratum].predicted[term.Index] += term.Value / sizes[o.Unit]
			covariance[o.Truth[0].Index][term.Index] += term.Value / sizes[o.Unit]
		}
	}
	for _, o := range observations {
		m := &margins[o.Stratum]
		for j, predicted := range m.predicted {
			covariance[o.Truth[0].Index][j] -= predicted / (m.weight * sizes[o.Unit])
		}
	}
	return covariance
}

// scoreP tests the covariance of the sides by its variance under the null: that of changing the units' signs, or of permuting
// them, whichever is larger. Twelve speakers are all on the true side once in 4,096 times, where a t-test sees no error at all.
func scoreP(sides []stats.Observation, blocks int) float64 {
	type sums struct{ weight, truth, predicted, product float64 }
	predicted := func(o stats.Observation) (sum float64) {
		for _, term := range o.Predicted {
			sum += term.Value
		}
		return sum
	}
	sizes, count := sizesOf(sides)
	strata, units := make([]sums, count), make([]sums, len(sizes))
	for _, o := range sides {
		s, weight := &strata[o.Stratum], 1/sizes[o.Unit]
		s.weight, s.truth, s.predicted = s.weight+weight, s.truth+weight*o.Truth[0].Value, s.predicted+weight*predicted(o)
	}
	for _, o := range sides {
		s, u, weight := strata[o.Stratum], &units[o.Unit], 1/sizes[o.Unit]
		x, y := o.Truth[0].Value-s.truth/s.weight, predicted(o)-s.predicted/s.weight
		u.truth, u.predicted, u.product = u.truth+weight*x, u.predicted+weight*y, u.product+weight*x*y
	}
	var sum, signs, xx, yy float64
	for _, u := range units {
		sum, signs = sum+u.product, signs+u.product*u.product
		xx, yy = xx+u.truth*u.truth, yy+u.predicted*u.predicted
	}
	n := float64(len(units))
	return distuv.UnitNormal.Survival(sum / math.Sqrt(max(signs, xx*yy/n)*n/(n-float64(blocks))))
}

// sizesOf returns each unit's number of documents, and the number of strata.
func sizesOf(observations []stats.Observation) (sizes []float64, strata int) {
	sizes, units := make([]float64, len(observations)), 0
	for _, o := range observations {
		sizes[o.Unit]++
		units, strata = max(units, o.Unit+1), max(strata, o.Stratum+1)
	}
	return sizes[:units], strata
}

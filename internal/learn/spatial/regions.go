package spatial

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/internal/lists"
)

// Regions are clusters of places.
type Regions struct {
	Count int
	// Of gives each place's region, numbered as their first places are.
	Of []int
	// Agreement is that of the least stable region: its mean Jaccard index with the likest one of a bootstrap sample (Hennig 2007).
	Agreement float64
	// Borders lists the pairs of regions that touch.
	Borders []Border
}

// Border lies between two regions.
type Border struct {
	Sides  [2]int
	Length float64
	// Stability is the share of its length that is a border in a bootstrap sample too, on average.
	Stability float64
}

// Bootstraps is the number of samples that Regions draws.
const Bootstraps = 100

// Regions clusters places by Ward's method, which is told nothing of where they lie. A count of 0
// takes the most regions, up to 8, that samples agree on at 0.75, or else those that they agree on best.
// A sample reweights the units (Rubin 1981), so that no place falls empty.
func (s *Survey) Regions(ctx context.Context, count int, random *rand.Rand) (Regions, error) {
	const most, agreed = 8, 0.75
	samples, p, weights := make([]*tree.Node, Bootstraps), s.newProfiles(), make([]float64, len(s.weight))
	for i := range samples {
		if ctx.Err() != nil {
			return Regions{}, ctx.Err()
		}
		for u, weight := range s.weight {
			weights[u] = weight * random.ExpFloat64()
		}
		samples[i] = tree.WardInPlace(s.average(p, s.place, weights).distances())
	}
	whole := tree.WardInPlace(s.Distances())
	best := cut(whole, min(cmp.Or(count, 2), len(s.Places)), samples)
	for k := 3; count == 0 && k <= min(most, len(s.Places)/3); k++ {
		finer := cut(whole, k, samples)
		if finer.Agreement >= min(agreed, best.Agreement) {
			best = finer
		}
	}
	best.Borders = s.borders(best, samples)
	return best, nil
}

func regionsOf(whole *tree.Node, count int) []int {
	clusters, of := whole.Cut(count), make([]int, len(whole.Leaves))
	slices.SortFunc(clusters, func(a, b *tree.Node) int { return a.Leaves[0] - b.Leaves[0] })
	for region, cluster := range clusters {
		for _, place := range cluster.Leaves {
			of[place] = region
		}
	}
	return of
}

func cut(whole *tree.Node, count int, samples []*tree.Node) Regions {
	r := Regions{Count: count, Of: regionsOf(whole, count)}
	jaccard := make([]float64, count)
	for _, sample := range samples {
		shared, sizes, drawn := make([]float64, count*count), make([]float64, count), make([]float64, count)
		for place, other := range regionsOf(sample, count) {
			shared[r.Of[place]*count+other]++
			sizes[r.Of[place]]++
			drawn[other]++
		}
		for region, size := range sizes {
			likest := 0.0
			for other, both := range shared[region*count:][:count] {
				likest = max(likest, both/(size+drawn[other]-both))
			}
			jaccard[region] += likest / float64(len(samples))
		}
	}
	r.Agreement = slices.Min(jaccard)
	return r
}

func (s *Survey) borders(r Regions, samples []*tree.Node) (borders []Border) {
	drawn := lists.Map(samples, func(sample *tree.Node) []int { return regionsOf(sample, r.Count) })
	all := make([]Border, r.Count*r.Count)
	for place, region := range r.Of {
		neighbours, lengths := s.Cells.Neighbours(place)
		for k, other := range neighbours {
			b := &all[region*r.Count+r.Of[other]]
			b.Sides, b.Length = [2]int{region, r.Of[other]}, b.Length+lengths[k]
			for _, of := range drawn {
				if of[place] != of[other] {
					b.Stability += lengths[k] / float64(len(drawn))
				}
			}
		}
	}
	for _, b := range all {
		if b.Sides[0] < b.Sides[1] {
			b.Stability /= b.Length
			borders = append(borders, b)
		}
	}
	return borders
}

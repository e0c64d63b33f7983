package geo

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/isogloss/isogloss/internal/lists"
)

// Pools are places that each stand for enough independent units.
type Pools struct {
	// Places holds the centre of each pool's units, from west to east.
	Places []orb.Point
	// Of gives each point's pool, or -1 where its own was thin and far from all others.
	Of []int
}

// pool is a place while it grows.
type pool struct {
	sum, at r3.Vec
	members []int
	units   map[int]bool
}

func (p *pool) take(other *pool) {
	p.sum, p.members = r3.Add(p.sum, other.sum), append(p.members, other.members...)
	p.at = r3.Unit(p.sum)
	maps.Copy(p.units, other.units)
}

// Pool joins the thinnest place to its nearest neighbour, time and again, until each has points of the
// least number of units and there are no more than the most. A thin place is left out instead if that
// neighbour is farther than two places typically lie apart, since it would drag the centre away.
func Pool(points []orb.Point, units []int, least, most int) Pools {
	pools := sites(points, max(4000, most))
	for _, p := range pools {
		p.units = map[int]bool{}
		for _, member := range p.members {
			p.units[units[member]] = true
		}
	}
	limit := typicalChord(pools)
	for len(pools) > 0 {
		thinnest := 0
		for i, p := range pools {
			if len(p.units) < len(pools[thinnest].units) {
				thinnest = i
			}
		}
		thin := pools[thinnest]
		if len(thin.units) >= least && len(pools) <= most {
			break
		}
		pools = slices.Delete(pools, thinnest, thinnest+1)
		neighbour, chord := nearest(pools, thin.at)
		if chord <= limit {
			pools[neighbour].take(thin)
		}
	}
	for _, p := range pools {
		p.at = centreOfUnits(p.members, points, units)
	}
	slices.SortStableFunc(pools, func(a, b *pool) int { return cmp.Compare(beneath(a.at).Lon(), beneath(b.at).Lon()) })
	result := Pools{Of: slices.Repeat([]int{-1}, len(points))}
	for i, p := range pools {
		result.Places = append(result.Places, orb.Round(beneath(p.at), 1e4).(orb.Point))
		for _, member := range p.members {
			result.Of[member] = i
		}
	}
	return result
}

// centreOfUnits counts each unit once, or a prolific author's home would be the centre.
func centreOfUnits(members []int, points []orb.Point, units []int) r3.Vec {
	sizes := map[int]float64{}
	for _, member := range members {
		sizes[units[member]]++
	}
	var sum r3.Vec
	for _, member := range members {
		sum = r3.Add(sum, r3.Scale(1/sizes[units[member]], vector(points[member])))
	}
	return r3.Unit(sum)
}

// Nearest returns a function that says which of some places is nearest to a point.
func Nearest(places []orb.Point) func(orb.Point) int {
	pools := lists.Map(places, func(p orb.Point) *pool { return &pool{at: vector(p)} })
	return func(p orb.Point) int {
		found, _ := nearest(pools, vector(p))
		return found
	}
}

func nearest(pools []*pool, to r3.Vec) (found int, chord float64) {
	least := math.Inf(1)
	for i, p := range pools {
		squared := r3.Norm2(r3.Sub(p.at, to))
		if squared < least {
			found, least = i, squared
		}
	}
	return found, math.Sqrt(least)
}

// sites gathers points that coincide. Where that leaves too many to compare each with each, it
// gathers them in the finest grid that does not.
func sites(points []orb.Point, most int) []*pool {
	pools := make([]*pool, len(points))
	for i, p := range points {
		pools[i] = &pool{sum: vector(p), at: vector(p), members: []int{i}}
	}
	for side := 0.02 / earthRadius; ; side *= 2 {
		boxes := map[r3.Vec]*pool{}
		pools = slices.DeleteFunc(pools, func(p *pool) bool {
			box := r3.Vec{X: math.Floor(p.at.X / side), Y: math.Floor(p.at.Y / side), Z: math.Floor(p.at.Z / side)}
			first, taken := boxes[box]
			if taken {
				first.take(p)
			} else {
				boxes[box] = p
			}
			return taken
		})
		if len(pools) <= most {
			return pools
		}
	}
}

// typicalChord is the median distance between two places, from a regular sample of them.
func typicalChord(pools []*pool) float64 {
	var chords []float64
	step := 1 + len(pools)/200
	for i := 0; i < len(pools); i += step {
		for j := 0; j < i; j += step {
			chords = append(chords, r3.Norm(r3.Sub(pools[i].at, pools[j].at)))
		}
	}
	if chords == nil {
		return 0
	}
	slices.Sort(chords)
	return chords[len(chords)/2]
}

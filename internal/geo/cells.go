package geo

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/gonum/spatial/r2"
)

// Cells are the Voronoi cells of places, each cut to a circle about its place, so that none
// reaches far from the data. They lie on the plane of their Projection.
type Cells struct {
	Projection
	reach float64
	// edges run anticlockwise around each cell.
	edges [][]edge
}

// edge parts a cell from another, or from nothing.
type edge struct {
	from, to r2.Vec
	beyond   int
}

const nothing = -1

// tiny is a length below which two corners are one.
const tiny = 1e-6

// Reach returns a radius at which the cells of some places cover the ground between them and
// little more: the median distance to the fourth nearest.
func Reach(places []orb.Point) float64 {
	var fourth []float64
	for _, row := range Distances(places) {
		slices.Sort(row)
		fourth = append(fourth, row[min(4, len(row)/2)])
	}
	slices.Sort(fourth)
	return fourth[len(fourth)/2]
}

// NewCells returns a cell for each place. Of places that coincide, only the first has one.
func NewCells(places []orb.Point, reach float64) Cells {
	c := Cells{Projection: Fit(places), reach: reach, edges: make([][]edge, len(places))}
	sites := make([]r2.Vec, len(places))
	for i, place := range places {
		p := c.Forward(place)
		sites[i] = r2.Vec{X: p.X(), Y: p.Y()}
	}
	for i, site := range sites {
		if slices.Index(sites, site) == i {
			c.edges[i] = cutToCircle(voronoi(sites, i, reach), site, reach)
		}
	}
	return c
}

// voronoi cuts a square about a site along the bisector with each site that is near enough to matter.
func voronoi(sites []r2.Vec, own int, reach float64) (cell []edge) {
	site := sites[own]
	corners := r2.NewBox(site.X-2*reach, site.Y-2*reach, site.X+2*reach, site.Y+2*reach).Vertices()
	for i, corner := range corners {
		cell = append(cell, edge{corner, corners[(i+1)%4], nothing})
	}
	for other, neighbour := range sites {
		towards := r2.Sub(neighbour, site)
		if neighbour != site && r2.Norm(towards) < 2*reach {
			cell = cutToSide(cell, r2.Add(site, r2.Scale(0.5, towards)), r2.Unit(towards), other)
		}
	}
	return cell
}

// cutToSide keeps the part of a convex cell that lies behind a line.
func cutToSide(cell []edge, on, normal r2.Vec, beyond int) []edge {
	const slack = 1e-9
	if !slices.ContainsFunc(cell, func(e edge) bool { return r2.Dot(r2.Sub(e.from, on), normal) > slack }) {
		return cell
	}
	var kept []edge
	for _, e := range cell {
		a, b := r2.Dot(r2.Sub(e.from, on), normal), r2.Dot(r2.Sub(e.to, on), normal)
		switch {
		case a <= 0 && b <= 0:
			kept = append(kept, e)
		case a < 0:
			kept = append(kept, e.part(0, a/(a-b)))
		case b < 0:
			kept = append(kept, e.part(a/(a-b), 1))
		}
	}
	return closeGaps(kept, func(from, to r2.Vec) []edge { return []edge{{from, to, beyond}} })
}

func (e edge) part(start, end float64) edge {
	along := r2.Sub(e.to, e.from)
	return edge{r2.Add(e.from, r2.Scale(start, along)), r2.Add(e.from, r2.Scale(end, along)), e.beyond}
}

func apart(a, b r2.Vec) bool { return r2.Norm2(r2.Sub(a, b)) > tiny*tiny }

// closeGaps puts a bridge wherever an edge ends short of the next.
func closeGaps(edges []edge, bridge func(from, to r2.Vec) []edge) (closed []edge) {
	edges = slices.DeleteFunc(edges, func(e edge) bool { return !apart(e.from, e.to) })
	for i, e := range edges {
		closed = append(closed, e)
		next := edges[(i+1)%len(edges)]
		if apart(e.to, next.from) {
			closed = append(closed, bridge(e.to, next.from)...)
		}
	}
	return closed
}

// cutToCircle cuts edges at the true circle, so that neighbours agree on where theirs end.
func cutToCircle(cell []edge, centre r2.Vec, radius float64) []edge {
	var kept []edge
	for _, e := range cell {
		along, start := r2.Sub(e.to, e.from), r2.Sub(e.from, centre)
		middle := -r2.Dot(start, along) / r2.Norm2(along)
		half := math.Sqrt(middle*middle - (r2.Norm2(start)-radius*radius)/r2.Norm2(along))
		if max(0, middle-half) < min(1, middle+half) {
			kept = append(kept, e.part(max(0, middle-half), min(1, middle+half)))
		}
	}
	bend := func(from, to r2.Vec) (edges []edge) {
		a, b := r2.Sub(from, centre), r2.Sub(to, centre)
		angle := math.Pi + math.Atan2(-r2.Cross(a, b), -r2.Dot(a, b))
		if from == to {
			angle = 2 * math.Pi
		}
		steps := math.Ceil(angle / (10 * radian))
		for range int(steps) {
			next := r2.Rotate(from, angle/steps, centre)
			edges, from = append(edges, edge{from, next, nothing}), next
		}
		return edges
	}
	closed := closeGaps(kept, bend)
	if closed == nil {
		east := r2.Add(centre, r2.Vec{X: radius})
		return bend(east, east)
	}
	return closed
}

// Neighbours returns the places whose cells touch a place's, and the length that each shares with it.
func (c Cells) Neighbours(place int) (neighbours []int, lengths []float64) {
	for _, e := range c.edges[place] {
		if e.beyond != nothing {
			neighbours, lengths = append(neighbours, e.beyond), append(lengths, r2.Norm(r2.Sub(e.to, e.from)))
		}
	}
	return neighbours, lengths
}

// Between returns the lines that part cells, for each pair of neighbours that a function chooses.
func (c Cells) Between(chosen func(place, neighbour int) bool) orb.MultiLineString {
	return c.trace(func(place, beyond int) bool { return beyond != nothing && chosen(place, beyond) })
}

// Union returns the area that the cells of some places cover together.
func (c Cells) Union(member func(place int) bool) (area orb.MultiPolygon) {
	var holes []orb.Ring
	for _, line := range c.trace(func(place, beyond int) bool { return member(place) && (beyond == nothing || !member(beyond)) }) {
		ring := orb.Ring(line)
		ring[len(ring)-1] = ring[0]
		if ring.Orientation() == orb.CW {
			holes = append(holes, ring)
		} else if len(ring) > 3 {
			area = append(area, orb.Polygon{ring})
		}
	}
	// A hole belongs to the smallest ring around it.
	slices.SortStableFunc(area, func(a, b orb.Polygon) int { return cmp.Compare(planar.Area(a), planar.Area(b)) })
	for _, hole := range holes {
		at := slices.IndexFunc(area, func(p orb.Polygon) bool {
			return planar.Area(p[0]) > -planar.Area(hole) && planar.RingContains(p[0], hole[0])
		})
		if at >= 0 {
			area[at] = append(area[at], hole)
		}
	}
	return area
}

// trace chains the chosen edges into lines, each as long as it can be.
func (c Cells) trace(chosen func(place, beyond int) bool) (lines orb.MultiLineString) {
	var left []edge
	for place, cell := range c.edges {
		for _, e := range cell {
			if chosen(place, e.beyond) {
				left = append(left, e)
			}
		}
	}
	take := func(fits func(edge) bool) (e edge, found bool) {
		at := slices.IndexFunc(left, fits)
		if at >= 0 {
			e = left[at]
			left = slices.Delete(left, at, at+1)
		}
		return e, at >= 0
	}
	for len(left) > 0 {
		start, end := left[0].from, left[0].from
		line := orb.LineString{{start.X, start.Y}}
		for len(line) == 1 || apart(start, end) {
			if e, found := take(func(e edge) bool { return !apart(e.from, end) }); found {
				end, line = e.to, append(line, orb.Point{e.to.X, e.to.Y})
			} else if e, found := take(func(e edge) bool { return !apart(e.to, start) }); found {
				start, line = e.from, slices.Insert(line, 0, orb.Point{e.from.X, e.from.Y})
			} else {
				break
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// Rounded cuts the corners of lines twice over, after Chaikin (1974). Open lines keep their ends.
func Rounded(lines orb.MultiLineString) (rounded orb.MultiLineString) {
	for _, line := range lines {
		closed := planar.Distance(line[0], line[len(line)-1]) <= tiny
		for range 2 {
			var cut orb.LineString
			for i, b := range line[1:] {
				a := line[i]
				cut = append(cut, orb.Point{(3*a[0] + b[0]) / 4, (3*a[1] + b[1]) / 4}, orb.Point{(a[0] + 3*b[0]) / 4, (a[1] + 3*b[1]) / 4})
			}
			if closed {
				cut = append(cut, cut[0])
			} else {
				cut[0], cut[len(cut)-1] = line[0], line[len(line)-1]
			}
			line = cut
		}
		rounded = append(rounded, line)
	}
	return rounded
}

// Trimmed shortens lines that end at the rim of the cells. That lies beyond the outermost places,
// and a single pair of them would say which way the line runs there.
func (c Cells) Trimmed(lines orb.MultiLineString) orb.MultiLineString {
	for i, line := range lines {
		if planar.Distance(line[0], line[len(line)-1]) <= tiny {
			continue
		}
		each := min(c.reach, planar.Length(line)) / 4
		for range 2 {
			left := each
			for planar.Distance(line[0], line[1]) < left {
				left -= planar.Distance(line[0], line[1])
				line = line[1:]
			}
			share := left / planar.Distance(line[0], line[1])
			line[0] = orb.Point{line[0][0] + share*(line[1][0]-line[0][0]), line[0][1] + share*(line[1][1]-line[0][1])}
			line.Reverse()
		}
		lines[i] = line
	}
	return lines
}

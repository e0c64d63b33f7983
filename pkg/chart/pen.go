package chart

import (
	"image/color"
	"math"
)

// point and rect are in points from the page's top left corner.
type point struct{ x, y float64 }

type rect struct{ left, top, right, bottom float64 }

func (r rect) width() float64  { return r.right - r.left }
func (r rect) height() float64 { return r.bottom - r.top }
func (r rect) center() point   { return point{(r.left + r.right) / 2, (r.top + r.bottom) / 2} }

func (r rect) inset(by float64) rect {
	return rect{r.left + by, r.top + by, r.right - by, r.bottom - by}
}

func (r rect) overlaps(s rect) bool {
	return r.left < s.right && s.left < r.right && r.top < s.bottom && s.top < r.bottom
}

func (r rect) corners() []point {
	return []point{{r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}}
}

// between returns the rectangle with opposite corners a and b.
func between(a, b point) rect {
	return rect{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)}
}

// with returns the rectangle that also holds a point.
func (r rect) with(q point) rect {
	return rect{min(r.left, q.x), min(r.top, q.y), max(r.right, q.x), max(r.bottom, q.y)}
}

// towards returns the point that lies a share of the way to another.
func (a point) towards(b point, share float64) point {
	return point{a.x + share*(b.x-a.x), a.y + share*(b.y-a.y)}
}

func distance(a, b point) float64 { return math.Hypot(a.x-b.x, a.y-b.y) }

// stroke is the look of a line. Without a width, it fills what the line encloses.
type stroke struct {
	color  color.NRGBA
	width  float64
	dashes []float64
}

func solid(c color.NRGBA, width float64) stroke { return stroke{color: c, width: width} }

// mark is one thing that is drawn: some lines, a circle or a line of text.
type mark struct {
	stroke
	lines  [][]point
	closed bool
	// at is a circle's centre, or the start of a text's baseline.
	at     point
	radius float64
	text   string
	style  style
	// upright text reads from the bottom up. Its place counts from the pivot that it is turned about.
	upright bool
	pivot   point
}

// pen lists the marks of a figure, from which each format is written.
type pen struct{ marks *[]mark }

func (p pen) put(m mark) { *p.marks = append(*p.marks, m) }

func (p pen) rings(s stroke, rings ...[]point) {
	if len(rings) > 0 {
		p.put(mark{stroke: s, lines: rings, closed: true})
	}
}

func (p pen) line(s stroke, points ...point)           { p.put(mark{stroke: s, lines: [][]point{points}}) }
func (p pen) outline(s stroke, r rect)                 { p.rings(s, r.corners()) }
func (p pen) fill(r rect, c color.NRGBA)               { p.polygon(c, r.corners()...) }
func (p pen) polygon(c color.NRGBA, points ...point)   { p.rings(solid(c, 0), points) }
func (p pen) circle(s stroke, q point, radius float64) { p.put(mark{stroke: s, at: q, radius: radius}) }

// ring is wide enough for a marker to show inside it.
func (p pen) ring(q point) { p.circle(solid(ink(), 0.7), q, 3.7) }

// marker draws a series' symbol. Shapes differ as colours do, for print in grey.
func (p pen) marker(series int, c color.NRGBA, q point, radius float64) {
	r := 1.25 * radius
	switch series % 5 {
	case 0:
		p.circle(solid(c, 0), q, radius)
	case 1:
		p.fill(between(q, q).inset(-0.9*radius), c)
	case 2:
		p.polygon(c, point{q.x, q.y - r}, point{q.x + r, q.y + 0.8*r}, point{q.x - r, q.y + 0.8*r})
	case 3:
		p.polygon(c, point{q.x, q.y - r}, point{q.x + r, q.y}, point{q.x, q.y + r}, point{q.x - r, q.y})
	default:
		p.polygon(c, point{q.x, q.y + r}, point{q.x + r, q.y - 0.8*r}, point{q.x - r, q.y - 0.8*r})
	}
}

// swarm draws many markers, but only one on any spot, so that the size of the
// SVG is bounded by the figure's and not by the data's.
func (p pen) swarm(series int, points []point, radius float64) {
	c := translucent(seriesColor(series), 0.75)
	drawn := map[point]bool{}
	for _, q := range points {
		spot := point{math.Round(q.x / radius * 2), math.Round(q.y / radius * 2)}
		if !drawn[spot] {
			drawn[spot] = true
			p.marker(series, c, q, radius)
		}
	}
}

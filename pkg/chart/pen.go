package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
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

// stroke is the look of a line.
type stroke struct {
	color  color.NRGBA
	width  float64
	dashes []vg.Length
}

func solid(c color.NRGBA, width float64) stroke { return stroke{color: c, width: width} }

// pen draws on a gonum canvas, whose origin is the bottom left corner.
type pen struct {
	canvas     vg.Canvas
	pageHeight float64
}

// at rounds to a tenth of a point, which keeps the SVG short.
func (p pen) at(q point) vg.Point {
	tenth := func(v float64) vg.Length { return vg.Length(math.Round(10*v) / 10) }
	return vg.Point{X: tenth(q.x), Y: tenth(p.pageHeight - q.y)}
}

func (p pen) path(points []point) vg.Path {
	var path vg.Path
	path.Move(p.at(points[0]))
	for _, q := range points[1:] {
		path.Line(p.at(q))
	}
	return path
}

func (p pen) closedPath(points []point) vg.Path {
	path := p.path(points)
	path.Close()
	return path
}

func (p pen) trace(s stroke, path vg.Path) {
	p.canvas.SetColor(s.color)
	p.canvas.SetLineWidth(vg.Length(s.width))
	p.canvas.SetLineDash(s.dashes, 0)
	p.canvas.Stroke(path)
}

func (p pen) line(s stroke, points ...point) { p.trace(s, p.path(points)) }
func (p pen) outline(s stroke, r rect)       { p.trace(s, p.closedPath(r.corners())) }
func (p pen) fill(r rect, c color.NRGBA)     { p.polygon(c, r.corners()...) }

func (p pen) polygon(c color.NRGBA, points ...point) {
	p.canvas.SetColor(c)
	p.canvas.Fill(p.closedPath(points))
}

func (p pen) circle(q point, radius float64) (path vg.Path) {
	path.Move(p.at(q).Add(vg.Point{X: vg.Length(radius)}))
	path.Arc(p.at(q), vg.Length(radius), 0, 2*math.Pi)
	return path
}

// ring is wide enough for a marker to show inside it.
func (p pen) ring(q point) { p.trace(solid(ink(), 0.7), p.circle(q, 3.7)) }

// marker draws a series' symbol. Shapes differ as colours do, for print in grey.
func (p pen) marker(series int, c color.NRGBA, q point, radius float64) {
	r := 1.25 * radius
	switch series % 5 {
	case 0:
		p.canvas.SetColor(c)
		p.canvas.Fill(p.circle(q, radius))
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

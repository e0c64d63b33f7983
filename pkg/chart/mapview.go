package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/planar"
	"github.com/paulmach/orb/project"
	"github.com/paulmach/orb/simplify"
	"gonum.org/v1/plot/vg"

	"github.com/isogloss/isogloss/internal/geo"
)

func sea() color.NRGBA  { return paper() }
func land() color.NRGBA { return rgb(0xebebeb) }

// mapView is a map on its part of the page.
type mapView struct {
	*mapFigure
	pen
	area rect
	// shown is the part of the projection's plane that fills the area, at so many points to a kilometre.
	shown orb.Bound
	scale float64
	// large is false for a small multiple, which has finer lines and no names.
	large bool
}

func (f *mapFigure) draw(p pen, area rect) {
	f.header.draw(p, area)
	area.top = area.bottom - f.inner(area.width()) // so that the maps of a row line up
	v := mapView{mapFigure: f, pen: p, area: area, large: isLarge(area.width())}
	if len(f.places) == 0 {
		p.text(labelStyle().in(muted()), area.center(), alignCenter, "no data")
		return
	}
	room := scaleRoom(area.width())
	v.scale = min(area.width()/(f.window.Right()-f.window.Left()), (area.height()-room)/(f.window.Top()-f.window.Bottom()))
	middle, across, up := f.window.Center(), area.width()/2/v.scale, (area.height()-room)/2/v.scale
	v.shown = orb.Bound{
		Min: orb.Point{middle.X() - across, middle.Y() - up - room/v.scale},
		Max: orb.Point{middle.X() + across, middle.Y() + up},
	}
	v.drawPlaces(v.drawGround())
	if !f.projection.World { // on which no one scale holds
		v.drawScaleBar()
	}
	if v.large && !f.projection.World {
		v.drawDegrees()
	}
	p.outline(solid(muted(), 0.6), area)
}

// onPage takes a point of the projection's plane.
func (v mapView) onPage(q orb.Point) point {
	return point{v.area.left + (q.X()-v.shown.Left())*v.scale, v.area.bottom - (q.Y()-v.shown.Bottom())*v.scale}
}

// plot returns a line without the detail that cannot be seen at this size.
func (v mapView) plot(line orb.LineString, tolerance float64) (points []point) {
	for _, q := range simplify.DouglasPeucker(tolerance / v.scale).LineString(line.Clone()) {
		points = append(points, v.onPage(q))
	}
	return points
}

// shape returns polygons as one path. Outer rings run one way and holes the other, as filling needs.
func (v mapView) shape(polygons orb.MultiPolygon, outer orb.Orientation, tolerance float64) (path vg.Path) {
	for _, polygon := range polygons {
		for i, ring := range polygon {
			points := v.plot(orb.LineString(ring), tolerance)
			if len(points) < 4 {
				continue
			}
			if (ring.Orientation() == outer) != (i == 0) {
				slices.Reverse(points)
			}
			path = append(path, v.closedPath(points)...)
		}
	}
	return path
}

func (v mapView) flood(c color.NRGBA, path vg.Path) {
	if len(path) > 0 {
		v.canvas.SetColor(c)
		v.canvas.Fill(path)
	}
}

// drawGround draws the land, and on it the places' areas. These end at the coast, and at the border of
// a country that has no place. It returns the land that takes colour.
func (v mapView) drawGround() (studied orb.MultiPolygon) {
	const coastDetail, areaDetail = 0.25, 0.08
	countries := []orb.MultiPolygon{v.projection.Visible(v.Outline, v.shown)}
	if v.Outline == nil {
		countries = v.projection.VisibleCountries(v.shown)
	}
	var others orb.MultiPolygon
	for _, visible := range countries {
		if v.Reach > 0 && v.holdsPlace(visible) {
			studied = append(studied, visible...)
		} else {
			others = append(others, visible...)
		}
	}
	var inside, outside vg.Path
	for detail := coastDetail; detail < 1; detail *= 1.5 { // many coasts are drawn more coarsely, to keep the SVG small
		inside, outside = v.shape(studied, orb.CCW, detail), v.shape(others, orb.CCW, detail)
		if float64(len(inside)+len(outside)) < 8*v.area.width() {
			break
		}
	}
	if len(inside) > 0 {
		v.fill(v.area, land())
		v.drawAreas(areaDetail)
		v.flood(sea(), append(v.shape(orb.MultiPolygon{v.shown.ToPolygon()}, orb.CW, 0), inside...))
	}
	v.flood(land(), outside)
	if len(inside) == 0 { // there are only dots, or all places lie on islands too small for the built-in land
		v.drawAreas(areaDetail)
	}
	if len(inside)+len(outside) > 0 {
		v.trace(solid(rgb(0x999999), v.weight(0.5)), append(inside, outside...))
	}
	return studied
}

// islets returns the places that have no land nearby that is large enough to show their colour.
func (v mapView) islets(dots []dot, studied orb.MultiPolygon) (islets []dot) {
	const leastArea, offshore = 40, 1.5 // in points
	large := slices.DeleteFunc(slices.Clone(studied), func(p orb.Polygon) bool { return planar.Area(p)*v.scale*v.scale < leastArea })
	contains := container(large)
	for i, place := range v.places {
		q := v.projection.Forward(place)
		near := func(p orb.Polygon) bool { return planar.DistanceFrom(p, q)*v.scale < offshore }
		if studied != nil && !contains(q) && !slices.ContainsFunc(large, near) {
			islets = append(islets, dots[i])
		}
	}
	return islets
}

func (v mapView) holdsPlace(country orb.MultiPolygon) bool {
	contains := container(country)
	return len(country) > 0 && slices.ContainsFunc(v.places, func(place orb.Point) bool { return contains(v.projection.Forward(place)) })
}

// container finds the polygons' bounds once, which orb would do for each point.
func container(polygons orb.MultiPolygon) func(orb.Point) bool {
	bounds := geo.Bounds(polygons)
	return func(q orb.Point) bool {
		for i, bound := range bounds {
			if bound.Contains(q) && planar.PolygonContains(polygons[i], q) {
				return true
			}
		}
		return false
	}
}

// drawAreas draws the places' areas, if they have any, and the lines.
func (v mapView) drawAreas(detail float64) {
	for i, c := range v.colors {
		if v.Reach > 0 && c.A > 0 && slices.Index(v.colors, c) == i {
			v.flood(c, v.shape(v.cells.Union(func(place int) bool { return v.colors[place] == c }), orb.CCW, detail))
		}
	}
	for _, b := range v.Lines {
		for _, line := range clip.MultiLineString(v.shown, project.MultiLineString(b.Lines.Clone(), v.projection.Forward)) {
			v.line(b.stroke(v.weight(1.4)), v.plot(line, detail)...)
		}
	}
}

// weight thins a line or a dot for a small map.
func (v mapView) weight(full float64) float64 { return full * min(1, 0.45+v.area.width()/600) }

func (b Boundary) stroke(width float64) stroke {
	if b.Dashed {
		return stroke{ink(), width * 0.75, []vg.Length{2.5, 1.8}}
	}
	return solid(ink(), width)
}

func (v mapView) drawPlaces(studied orb.MultiPolygon) {
	var dots []dot
	var points []point
	var tags []tag
	name := func(text string, q point) {
		s := smallStyle()
		if lines := s.wrap(text, v.area.width()/2, 1); len(lines) > 0 && v.large {
			tags = append(tags, tag{text: lines[0], style: s, color: ink(), width: s.width(lines[0]) + 1, point: q})
		}
	}
	for i, place := range v.places {
		dots = append(dots, dot{v.onPage(v.projection.Forward(place)), v.colors[i]})
		if v.names != nil {
			name(v.names[i], dots[i].point)
		}
	}
	switch {
	case v.Reach <= 0:
		v.rimmed(0, dots, v.weight(max(1.5, min(3.5, 40/math.Sqrt(float64(len(dots)))))))
	case v.large:
		v.rimmed(0, dots, v.weight(0.9))
	}
	v.rimmed(0, v.islets(dots, studied), v.weight(3.5))
	for i, longitude := range v.Landmarks.X {
		q := v.projection.Forward(orb.Point{longitude, v.Landmarks.Y[i]})
		if v.shown.Contains(q) && v.onPage(q).y < v.area.bottom-scaleRoom(v.area.width()) {
			points = append(points, v.onPage(q))
			name(v.Landmarks.Labels[i], v.onPage(q))
		}
	}
	tags = placeTags(tags, points, rect{v.area.left, v.area.top, v.area.right, v.area.bottom - scaleRoom(v.area.width())})
	drawLeaders(v.pen, tags)
	for _, q := range points {
		v.marker(1, paper(), q, v.weight(2.4))
		v.marker(1, ink(), q, v.weight(1.6))
	}
	for _, t := range tags {
		v.fill(t.box, translucent(paper(), 0.7))
		v.text(t.style, t.box.center(), alignCenter, t.text)
	}
}

func (v mapView) drawScaleBar() {
	const inset = 5
	length := roundStep(v.area.width() / 9 / v.scale)
	left, y := v.area.left+inset, v.area.bottom-scaleRoom(v.area.width())+inset
	right := left + length*v.scale
	v.line(solid(ink(), 0.8), point{left, y - 3}, point{left, y}, point{right, y}, point{right, y - 3})
	v.text(smallStyle(), point{right + 3, y - 2}, alignLeft, tickLabel(length, length)+" km")
}

// drawDegrees marks where round meridians meet the bottom of the frame, and parallels its right side.
func (v mapView) drawDegrees() {
	s := smallStyle().in(muted())
	corner := orb.Point{v.shown.Right(), v.shown.Bottom()}
	v.eachDegree(v.shown.Min, corner, 0, "EW", func(q point, label string) {
		v.line(solid(muted(), 0.5), q, point{q.x, q.y - 2.5})
		v.text(s, point{q.x, q.y - 6.5}, alignCenter, label)
	})
	v.eachDegree(corner, v.shown.Max, 1, "NS", func(q point, label string) {
		v.line(solid(muted(), 0.5), q, point{q.x - 2.5, q.y})
		// Unlike the bottom of the frame, its side may have the places' colours.
		box := rect{q.x - 5 - s.width(label), q.y - s.leading()/2, q.x - 3, q.y + s.leading()/2}
		v.fill(box, translucent(paper(), 0.85))
		v.text(s, box.center(), alignCenter, label)
	})
}

// eachDegree walks along a side of the frame, short of its corners, and visits the round values of one coordinate.
func (v mapView) eachDegree(from, to orb.Point, coordinate int, sides string, visit func(q point, label string)) {
	const clearance, spacing, stride = 16, 70, 0.25
	length := planar.Distance(from, to) * v.scale
	at := func(along float64) orb.Point {
		return orb.Point{from[0] + (to[0]-from[0])*along/length, from[1] + (to[1]-from[1])*along/length}
	}
	degrees := func(along float64) float64 { return v.projection.Inverse(at(along))[coordinate] }
	step := roundStep(max(1e-6, math.Abs(degrees(length/2+spacing/2)-degrees(length/2-spacing/2))*0.8))
	for along := float64(clearance); along < length-clearance; along += stride {
		before, after := math.Floor(degrees(along)/step), math.Floor(degrees(along+stride)/step)
		if math.Abs(after-before) == 1 {
			value, side := math.Remainder(max(before, after)*step, 360), sides[:1]
			switch {
			case math.Abs(math.Remainder(value, 180)) < step/2:
				side = ""
			case value < 0:
				side = sides[1:]
			}
			visit(v.onPage(at(along)), fmt.Sprintf("%s°%s", tickLabel(math.Abs(value), step), side))
		}
	}
}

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

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/lists"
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
	c, known := f.coasts[tenths(area.width())]
	if !known {
		c = v.findCoast()
		f.coasts[tenths(area.width())] = c
	}
	v.drawGround(c)
	v.drawPlaces(c.islets)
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

// plot takes lines of the projection's plane.
func (v mapView) plot(lines ...orb.LineString) [][]point {
	plotted := make([][]point, len(lines))
	for i, line := range lines {
		for _, q := range line {
			plotted[i] = append(plotted[i], v.onPage(q))
		}
	}
	return plotted
}

// plain returns a line without the detail that cannot be seen at this size.
func (v mapView) plain(line orb.LineString, tolerance float64) orb.LineString {
	return simplify.DouglasPeucker(tolerance / v.scale).LineString(line.Clone())
}

// shape returns the rings of polygons. Outer ones run one way and holes the other, as filling needs.
func (v mapView) shape(polygons orb.MultiPolygon, tolerance float64) (rings []orb.LineString) {
	for _, polygon := range polygons {
		for i, ring := range polygon {
			line := v.plain(orb.LineString(ring), tolerance)
			if len(line) < 4 {
				continue
			}
			if (ring.Orientation() == orb.CCW) != (i == 0) {
				line.Reverse()
			}
			rings = append(rings, line)
		}
	}
	return rings
}

// coast is the land in view. The places' areas end at the sea, and at the border of a country that has no place.
type coast struct {
	// inside is the land that takes colour.
	inside, outside []orb.LineString
	// islets lists the places that have no land nearby that is large enough to show their colour.
	islets []int
}

func (v mapView) findCoast() (c coast) {
	countries := []orb.MultiPolygon{v.Outline}
	if v.Outline == nil {
		countries = geo.Countries()
	}
	sites := project.MultiPoint(slices.Clone(v.places), v.projection.Forward)
	var studied, others orb.MultiPolygon
	for _, country := range countries {
		visible := v.projection.Visible(country, v.shown)
		if v.reach > 0 && slices.ContainsFunc(sites, container(visible, 0)) {
			studied = append(studied, visible...)
		} else {
			others = append(others, visible...)
		}
	}
	for detail := 0.25; detail < 1; detail *= 1.5 { // many coasts are drawn more coarsely, to keep the SVG small
		c.inside, c.outside = v.shape(studied, detail), v.shape(others, detail)
		if float64(len(slices.Concat(c.inside...))+len(slices.Concat(c.outside...))) < 8*v.area.width() {
			break
		}
	}
	const leastArea, offshore = 40, 1.5 // in points
	large := slices.DeleteFunc(slices.Clone(studied), func(p orb.Polygon) bool { return planar.Area(p)*v.scale*v.scale < leastArea })
	contains := container(large, offshore/v.scale)
	for i, q := range sites {
		if studied != nil && !contains(q) {
			c.islets = append(c.islets, i)
		}
	}
	return c
}

// container says whether a point lies in some polygons, or within a distance of them. It finds their bounds
// once, which orb would do for each point.
func container(polygons orb.MultiPolygon, within float64) func(orb.Point) bool {
	bounds := lists.Map(polygons, func(polygon orb.Polygon) orb.Bound { return polygon.Bound().Pad(within) })
	return func(q orb.Point) bool {
		for i, bound := range bounds {
			if bound.Contains(q) && (planar.PolygonContains(polygons[i], q) || within > 0 && planar.DistanceFrom(polygons[i], q) < within) {
				return true
			}
		}
		return false
	}
}

// drawGround draws the land, and on it the places' areas.
func (v mapView) drawGround(c coast) {
	inside, outside := v.plot(c.inside...), v.plot(c.outside...)
	if len(inside) > 0 {
		v.fill(v.area, land())
		v.drawAreas()
		v.rings(solid(sea(), 0), append(inside, v.area.corners())...)
	}
	v.rings(solid(land(), 0), outside...)
	if len(inside) == 0 { // there are only dots, or all places lie on islands too small for the built-in land
		v.drawAreas()
	}
	v.rings(solid(rgb(0x999999), v.weight(0.5)), slices.Concat(inside, outside)...)
}

// drawAreas draws the places' areas, if they have any, and the lines.
func (v mapView) drawAreas() {
	const detail = 0.08
	for i, area := range v.areas {
		v.rings(solid(v.colors[i], 0), v.plot(v.shape(area, detail)...)...)
	}
	for _, b := range v.Lines {
		for _, line := range clip.MultiLineString(v.shown, project.MultiLineString(b.Lines.Clone(), v.projection.Forward)) {
			v.line(b.stroke(v.weight(1.4)), v.plot(v.plain(line, detail))[0]...)
		}
	}
}

// weight thins a line or a dot for a small map.
func (v mapView) weight(full float64) float64 { return full * min(1, 0.45+v.area.width()/600) }

func (b Boundary) stroke(width float64) stroke {
	if b.Dashed {
		return stroke{ink(), width * 0.75, []float64{2.5, 1.8}}
	}
	return solid(ink(), width)
}

func (v mapView) drawPlaces(islets []int) {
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
	case v.reach <= 0:
		v.rimmed(0, dots, v.weight(max(1.5, min(3.5, 40/math.Sqrt(float64(len(dots)))))))
	case v.large:
		v.rimmed(0, dots, v.weight(0.9))
	}
	specks := lists.Map(islets, func(place int) dot { return dots[place] })
	v.rimmed(0, specks, v.weight(3.5))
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

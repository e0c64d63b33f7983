package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/lists"
)

// Map draws places in an equal-area projection, with coasts, borders and a scale bar.
// They take their colours from the first of Values, Classes and Mixtures that is given.
type Map struct {
	Title                 string
	Latitudes, Longitudes []float64
	// Labels are optional, and may be empty for some places.
	Labels []string

	// Values are shown on a continuous scale, which has a ValueLabel and spans at least the Range.
	Values     []float64
	ValueLabel string
	Range      Range
	// Classes names each place's class, or none. The legend starts with those in Order.
	Classes, Order []string
	// Pale marks the places that belong to their class less clearly; PaleName says so in the legend.
	Pale     []bool
	PaleName string
	// Mixtures give each place three coordinates, as from multidimensional scaling. Near ones get like colours.
	Mixtures [][3]float64

	// Reach, in kilometres, turns dots into areas: each place colours the land that is nearest to it,
	// up to that distance. Below 0, it follows from how far the places lie apart.
	Reach float64
	Lines []Boundary
	// Landmarks, such as cities, have longitudes as X and latitudes as Y. They do not widen the map.
	Landmarks Points
	// Outline replaces the built-in land, which is Natural Earth's.
	Outline orb.MultiPolygon
}

// Boundary is a line on a [Map], such as an isogloss.
type Boundary struct {
	Name   string // shown in the legend, unless empty
	Lines  orb.MultiLineString
	Dashed bool
}

// maxAreas limits a map of areas, whose cells take a time that grows with the square of their number.
const maxAreas = 3000

// mapFigure is a Map with what does not depend on its size.
type mapFigure struct {
	Map
	header
	*ground
	colors []color.NRGBA
	names  []string
	// areas holds the ground that each of the colours covers, at the first place that has it.
	areas []orb.MultiPolygon
}

// ground is what follows from a map's places, reach and outline. The panels of a grid often share it.
type ground struct {
	places     []orb.Point
	reach      float64
	projection geo.Projection
	cells      geo.Cells
	// window is the part of the projection's plane that must show.
	window orb.Bound
	// coasts has one for each width that was drawn.
	coasts map[string]coast
}

func (m Map) layout() (figure, error) { return m.layoutAfter(nil) }

// layoutAfter takes the ground of an earlier figure, if that is a map of the same.
func (m Map) layoutAfter(earlier figure) (figure, error) {
	n := len(m.Latitudes)
	err := errors.Join(
		sameLength(m.Title, "longitudes", len(m.Longitudes), n, false), sameLength(m.Title, "labels", len(m.Labels), n, true),
		sameLength(m.Title, "values", len(m.Values), n, true), sameLength(m.Title, "classes", len(m.Classes), n, true),
		sameLength(m.Title, "pale marks", len(m.Pale), n, true), sameLength(m.Title, "mixtures", len(m.Mixtures), n, true),
		sameLength("Landmarks", "latitudes", len(m.Landmarks.Y), len(m.Landmarks.X), false),
		sameLength("Landmarks", "labels", len(m.Landmarks.Labels), len(m.Landmarks.X), false))
	if err != nil {
		return nil, err
	}
	f := &mapFigure{Map: m, header: header{title: m.Title}, ground: &ground{reach: m.Reach, coasts: map[string]coast{}}}
	for i, c := range f.paint() {
		place := orb.Point{m.Longitudes[i], m.Latitudes[i]}
		if !present(place[:]...) {
			continue
		}
		if math.Abs(place.Lat()) > 90 || math.Abs(place.Lon()) > 180 {
			return nil, fmt.Errorf("latitude %v and longitude %v are not degrees on the earth; latitude comes first", place.Lat(), place.Lon())
		}
		f.places, f.colors = append(f.places, place), append(f.colors, c)
		if len(m.Labels) > 0 {
			f.names = append(f.names, m.Labels[i])
		}
	}
	if m.Reach != 0 && len(f.places) > maxAreas {
		return nil, fmt.Errorf("%d places are too many to draw as areas; keep at most %d, or draw dots", len(f.places), maxAreas)
	}
	for _, b := range m.Lines {
		f.add(b.Name, lineSymbol(b.stroke(1.2)))
	}
	last, isMap := earlier.(*mapFigure)
	if isMap && last.Reach == m.Reach && slices.Equal(last.places, f.places) && last.Outline.Equal(m.Outline) {
		f.ground = last.ground
	} else {
		f.frame()
	}
	f.areas = make([]orb.MultiPolygon, len(f.colors))
	for i, c := range f.colors {
		if f.reach > 0 && c.A > 0 && slices.Index(f.colors, c) == i {
			f.areas[i] = f.cells.Union(func(place int) bool { return f.colors[place] == c })
		}
	}
	return f, nil
}

// paint returns each place's colour, and makes the legend.
func (f *mapFigure) paint() []color.NRGBA {
	colors := slices.Repeat([]color.NRGBA{seriesColor(0)}, len(f.Latitudes))
	switch {
	case len(f.Values) > 0:
		var values extent
		values.include(f.Values...)
		f.ramp = newRamp(f.ValueLabel, values, f.Range)
		for i, value := range f.Values {
			colors[i] = f.ramp.color(value)
		}
	case len(f.Classes) > 0:
		f.paintClasses(colors)
	case len(f.Mixtures) > 0:
		colors = mix(f.Mixtures)
	}
	return colors
}

func (f *mapFigure) paintClasses(colors []color.NRGBA) {
	series, soft, of := 0, 0.0, map[string]color.NRGBA{"": {}}
	if f.Reach != 0 {
		soft = 0.2 // lines and names must show on an area
	}
	for _, class := range slices.Concat(f.Order, f.Classes) {
		if _, met := of[class]; !met {
			of[class] = blend(seriesColor(series), paper(), soft)
			series++
			if series%8 == 6 { // grey is for land without data
				series++
			}
			f.add(class, swatch(of[class]))
		}
	}
	for i, class := range f.Classes {
		colors[i] = of[class]
		if len(f.Pale) > 0 && f.Pale[i] && class != "" {
			colors[i] = paled(colors[i])
		}
	}
	if slices.Contains(f.Pale, true) {
		f.add(f.PaleName, paleSymbol(of[cmp.Or(slices.Concat(f.Order, f.Classes)...)]))
	}
}

func paled(c color.NRGBA) color.NRGBA { return blend(c, paper(), 0.5) }

// paleSymbol shows a colour with its pale form.
func paleSymbol(c color.NRGBA) func(pen, rect) {
	return func(p pen, r rect) {
		r = r.inset(2.5)
		p.fill(r, paled(c))
		p.polygon(c, r.corners()[:3]...)
	}
}

// mix lays coordinates into the Oklab space (Ottosson 2020), the first two as hue and the third as lightness.
// One scale serves all three, so colours differ about as much as the points do. The outermost are drawn
// in, or a few would leave all others grey.
func mix(mixtures [][3]float64) []color.NRGBA {
	const chroma, level = 0.17, 8
	radii := lists.Map(mixtures, func(m [3]float64) float64 { return max(1e-300, math.Hypot(math.Hypot(m[0], m[1]), m[2])) })
	typical := slices.Sorted(slices.Values(radii))[len(radii)*3/4]
	channel := func(linear float64) uint8 { // in steps, for the PNG's palette
		return uint8(min(255, level*math.Round(255*math.Pow(max(0, linear), 1/2.2)/level)))
	}
	colors := make([]color.NRGBA, len(mixtures))
	for i, m := range mixtures {
		if !present(m[:]...) {
			continue
		}
		// The first dimension runs from blue to orange, which colour-blind readers can tell apart.
		scale := chroma * math.Tanh(1.2*radii[i]/typical) / radii[i]
		x, y := scale*m[0], scale*m[1]
		light, a, b := 0.72+scale*m[2], 0.4*x+0.92*y, 0.92*x-0.4*y
		long := math.Pow(light+0.3963378*a+0.2158038*b, 3)
		medium := math.Pow(light-0.1055613*a-0.0638542*b, 3)
		short := math.Pow(light-0.0894842*a-1.2914855*b, 3)
		colors[i] = color.NRGBA{
			R: channel(4.0767417*long - 3.3077116*medium + 0.2309699*short),
			G: channel(-1.2684380*long + 2.6097574*medium - 0.3413194*short),
			B: channel(-0.0041961*long - 0.7034186*medium + 1.7076147*short), A: 255}
	}
	return colors
}

// frame chooses the projection, and a window that holds the places with their areas.
func (f *ground) frame() {
	if len(f.places) == 0 {
		return
	}
	if f.reach < 0 {
		f.reach = geo.Reach(f.places)
	}
	if f.reach > 0 {
		f.cells = geo.NewCells(f.places, f.reach)
	}
	f.projection = geo.Fit(f.places)
	f.window = f.projection.Forward(f.places[0]).Bound()
	for _, place := range f.places {
		f.window = f.window.Extend(f.projection.Forward(place))
	}
	side := max(f.window.Right()-f.window.Left(), f.window.Top()-f.window.Bottom())
	if side == 0 {
		side = 1000
	}
	f.window = f.window.Pad(max(f.reach+0.02*side, 0.07*side))
}

func (f *mapFigure) minWidth() float64 { return 120 }

func isLarge(width float64) bool { return width > 190 }

// scaleRoom is kept free under the places, for the scale bar and a large map's degrees.
func scaleRoom(width float64) float64 {
	if isLarge(width) {
		return 20
	}
	return 10
}

// inner is the height of the frame.
func (f *mapFigure) inner(width float64) float64 {
	shape := 0.5
	if len(f.places) > 0 {
		shape = (f.window.Top() - f.window.Bottom()) / (f.window.Right() - f.window.Left())
	}
	return width*max(0.4, min(1.15, shape)) + scaleRoom(width)
}

func (f *mapFigure) height(width float64) float64 { return f.header.height(width) + f.inner(width) }

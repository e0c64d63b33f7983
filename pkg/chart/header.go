package chart

import (
	"image/color"
	"reflect"
)

// header is the title and the legend, which stand above the data.
type header struct {
	title  string
	legend []entry
	ramp   *ramp
}

// entry is one item of a legend; symbol draws its sample.
type entry struct {
	name   string
	symbol func(p pen, area rect)
}

const (
	symbolWidth = 14
	legendRow   = 12
	headerGap   = 5
)

// add puts a named item into the legend. Items without a name stay out.
func (h *header) add(name string, symbol func(pen, rect)) {
	if clean(name) != "" {
		h.legend = append(h.legend, entry{name, symbol})
	}
}

// head lets a grid reach the header of any figure that embeds one.
func (h *header) head() *header { return h }

// equals reports whether two entries have the same name and the same look.
func (e entry) equals(other entry) bool { return e.name == other.name && e.looksLike(other) }

// resembles reports whether two entries have the same name or the same look.
func (e entry) resembles(other entry) bool { return e.name == other.name || e.looksLike(other) }

func (e entry) looksLike(other entry) bool {
	var a, b []mark
	e.symbol(pen{&a}, rect{0, 0, symbolWidth, legendRow})
	other.symbol(pen{&b}, rect{0, 0, symbolWidth, legendRow})
	return reflect.DeepEqual(a, b)
}

func swatch(c color.NRGBA) func(pen, rect) {
	return func(p pen, r rect) { p.fill(r.inset(2.5), c) }
}

func markerSymbol(series int) func(pen, rect) {
	return func(p pen, r rect) { p.marker(series, seriesColor(series), r.center(), 2.8) }
}

func lineSymbol(s stroke) func(pen, rect) {
	return func(p pen, r rect) { p.line(s, point{r.left, r.center().y}, point{r.right, r.center().y}) }
}

func (h header) titleLines(width float64) []string { return titleStyle().wrap(h.title, width, 3) }

// flow places the legend's entries in rows, and returns the height they take.
func (h header) flow(width float64, place func(e entry, name string, corner point)) float64 {
	if len(h.legend) == 0 {
		return 0
	}
	var corner point
	for _, e := range h.legend {
		name := labelStyle().wrap(e.name, width-symbolWidth-3, 1)[0]
		need := symbolWidth + 3 + labelStyle().width(name)
		if corner.x > 0 && corner.x+need > width {
			corner = point{0, corner.y + legendRow}
		}
		place(e, name, corner)
		corner.x += need + 10
	}
	return corner.y + legendRow + headerGap
}

func (h header) titleHeight(width float64) float64 {
	if lines := h.titleLines(width); len(lines) > 0 {
		return titleStyle().heightOf(lines) + headerGap
	}
	return 0
}

func (h header) height(width float64) float64 {
	return h.titleHeight(width) + h.flow(width, func(entry, string, point) {}) + h.ramp.height(width)
}

// draw draws the header at the top of area and returns the rest.
func (h header) draw(p pen, area rect) rect {
	p.textBelow(titleStyle(), point{area.left, area.top}, alignLeft, h.titleLines(area.width())...)
	area.top += h.titleHeight(area.width())
	area.top += h.flow(area.width(), func(e entry, name string, corner point) {
		left, top := area.left+corner.x, area.top+corner.y
		e.symbol(p, rect{left, top, left + symbolWidth, top + legendRow})
		p.text(labelStyle(), point{left + symbolWidth + 3, top + legendRow/2}, alignLeft, name)
	})
	h.ramp.draw(p, area)
	area.top += h.ramp.height(area.width())
	return area
}

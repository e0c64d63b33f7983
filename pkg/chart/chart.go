// Package chart draws the figures of a results tree.
//
// A chart is a plain struct of labels and numbers, such as [Bars] or [HeatMap],
// and [Render] turns it into a PNG and an SVG. The same chart always gives the
// same bytes. A chart chooses its own size from what it holds, wraps long
// labels and keeps its legend above the data. NaN and infinite values are
// missing values, and are left out.
//
// Text is set in Liberation Sans, which covers the Latin, Greek, Cyrillic and
// Hebrew alphabets. Other scripts are shaped in the system's fonts, so their bytes
// depend on the machine. Where no font has a character, a footnote in the PNG says
// which to install; see [FontAdvice].
package chart

import (
	"errors"
	"fmt"
)

// Chart is one of this package's figures.
type Chart interface {
	// layout checks the chart's data and prepares it for drawing.
	layout() (figure, error)
}

// figure is a chart ready to draw. All lengths are in points.
type figure interface {
	minWidth() float64
	height(width float64) float64
	draw(p pen, area rect)
}

const (
	pageWidth = 432   // six inches, the text width of a paper
	margin    = 8     // also keeps the accents of capitals on the page
	maxSide   = 40000 // about two thousand rows of labels
)

// Render draws a chart as a PNG and an SVG.
func Render(c Chart) (png, svg []byte, err error) {
	page, err := newPage(c)
	if err != nil {
		return nil, nil, err
	}
	svg = page.svg()
	return page.png(FontAdvice(string(svg))), svg, nil
}

// SVG draws a chart as an SVG only.
func SVG(c Chart) ([]byte, error) {
	page, err := newPage(c)
	if err != nil {
		return nil, err
	}
	return page.svg(), nil
}

// Drawing is a chart in all the forms that a report needs.
type Drawing struct {
	PNG, SVG []byte
	// Narrow is the SVG of [Narrow]. It is nil where that is as wide as the other, or too long.
	Narrow []byte
	// FontAdvice names the fonts that the PNG lacks, if any.
	FontAdvice string
}

// Draw lays a chart out once for all its forms.
func Draw(c Chart) (d Drawing, err error) {
	wide, err := newPage(c)
	if err != nil {
		return d, err
	}
	d.SVG = wide.svg()
	d.FontAdvice = FontAdvice(string(d.SVG))
	d.PNG = wide.png(d.FontAdvice)
	narrow(wide.figure)
	phone := pageOf(wide.figure, narrowWidth)
	if phone.width != wide.width && phone.draw() == nil {
		d.Narrow = phone.svg()
	}
	return d, nil
}

// page is a figure with its size settled.
type page struct {
	figure        figure
	width, height float64
	marks         []mark
}

func newPage(c Chart) (page, error) {
	if c == nil {
		return page{}, errors.New("chart: nothing to draw")
	}
	f, err := c.layout()
	if err != nil {
		return page{}, fmt.Errorf("chart: %w", err)
	}
	g := pageOf(f, pageWidth)
	if _, narrowed := c.(narrowChart); narrowed {
		g = pageOf(f, narrowWidth)
	}
	err = g.draw()
	return g, err
}

func pageOf(f figure, least float64) page {
	return page{figure: f, width: max(f.minWidth()+2*margin, least)}
}

func (g *page) draw() error {
	g.height = g.figure.height(g.width-2*margin) + 2*margin
	if max(g.width, g.height)-2*margin > maxSide {
		return errors.New("chart: too many categories for one figure; keep fewer than about 2,000")
	}
	g.figure.draw(pen{&g.marks}, rect{0, 0, g.width, g.height}.inset(margin))
	return nil
}

// Range is a stretch that an axis shows at least; data beyond it widen the
// axis. The zero Range leaves the choice to the data.
type Range struct{ Min, Max float64 }

// Reference is a dashed line at a value, such as chance, named in the legend.
type Reference struct {
	Label string
	Value float64
}

// sameLength checks that there is one of what for each of want things. If
// optional, none at all will do too.
func sameLength(name, what string, got, want int, optional bool) error {
	if got == want || optional && got == 0 {
		return nil
	}
	return fmt.Errorf("%q has %d %s, want %d", name, got, what, want)
}

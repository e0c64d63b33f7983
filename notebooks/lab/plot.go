package lab

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/pkg/chart"
)

// Plot is a picture of a frame. Its methods return a changed copy; one that
// means nothing for the kind of plot, such as Diagonal for bars, is an error.
type Plot struct {
	frame *Frame
	kind  string
	build func(Plot) chart.Chart

	x, value           string // columns, like the next two lines
	by, panels, labels string
	low, high          string
	color              string

	title              string
	axes               [2]string
	references         []chart.Reference
	span               chart.Range
	horizontal         bool
	diagonal           bool
	reach              float64
	outline            orb.MultiPolygon
	negative, positive string
	series             []string // the values of by in the whole frame, so that panels agree in colour
}

// Chart returns the plot as package chart draws it, to change further.
func (p Plot) Chart() chart.Chart {
	p.series = []string{""}
	if p.by != "" {
		p.series = p.frame.Distinct(p.by)
	}
	if p.panels == "" {
		return p.build(p)
	}
	grid := chart.Grid{Title: p.title}
	p.span = p.sharedSpan()
	for _, name := range p.frame.Distinct(p.panels) {
		panel := p
		panel.frame, panel.title = p.frame.where(p.panels, name), p.panels+" "+name
		grid.Panels = append(grid.Panels, p.build(panel))
	}
	return grid
}

// sharedSpan returns the range of the values in all panels.
func (p Plot) sharedSpan() chart.Range {
	if p.color != "" {
		return rangeOf(p.frame.Floats(p.color), p.span, false)
	}
	var values []float64
	for _, name := range []string{p.value, p.low, p.high} {
		if name != "" {
			values = append(values, p.frame.Floats(name)...)
		}
	}
	return rangeOf(values, p.span, p.kind != "Histogram" && p.kind != "HeatMap")
}

// PNG draws the plot.
func (p Plot) PNG() []byte {
	png, _, err := chart.Render(p.Chart())
	return must(png, err)
}

// SVG draws the plot.
func (p Plot) SVG() string { return string(must(chart.SVG(p.Chart()))) }

// Save writes the plot to a .png, .svg or .pdf file.
func (p Plot) Save(path string) { savePicture(path, p.PNG, p.SVG) }

func (p Plot) String() string { return p.kind + " plot: " + cmp.Or(p.title, p.value) }

func (p Plot) only(method string, kinds ...string) {
	if !slices.Contains(kinds, p.kind) {
		fail("%s is not for a %s plot; %s", method, p.kind, choices(kinds))
	}
}

// Title gives the plot a title.
func (p Plot) Title(title string) Plot {
	p.title = title
	return p
}

// Axes names the axes in place of their columns. Two names are x and y, a category and its values, or
// a histogram's values and counts. One names the values, where a plot has a single column of them.
func (p Plot) Axes(names ...string) Plot {
	p.only("Axes", "Bar", "Dots", "Box", "Strips", "Histogram", "Scatter", "Line", "HeatMap")
	switch {
	case len(names) == 2:
		p.axes = [2]string(names)
	case slices.Contains([]string{"Scatter", "Line", "HeatMap"}, p.kind):
		fail("Axes takes two names for a %s plot, x and y", p.kind)
	case len(names) != 1:
		fail("Axes takes the name of the values for a %s plot, or the names of both axes", p.kind)
	case p.kind == "Histogram":
		p.axes[0] = names[0]
	default:
		p.axes[1] = names[0]
	}
	return p
}

// By gives each value of a column its own colour. In a scatter plot or on a map, a column
// of more than 8 different numbers is taken as Color takes it.
func (p Plot) By(column string) Plot {
	const distinctColors = 8
	p.only("By", "Bar", "Dots", "Box", "Strips", "Line", "Histogram", "Scatter", "Map")
	c := p.frame.column(column)
	if (p.kind == "Scatter" || p.kind == "Map") && c.numbers != nil && len(p.frame.Distinct(column)) > distinctColors {
		return p.Color(column)
	}
	p.by = c.name
	return p
}

// Color shows a column of numbers on a continuous scale of colour.
func (p Plot) Color(column string) Plot {
	p.only("Color", "Scatter", "Map")
	p.frame.column(column).floats()
	p.color = column
	return p
}

// Panels gives each value of a column its own panel. Except in scatter plots,
// the panels' values share one scale.
func (p Plot) Panels(column string) Plot {
	p.panels = p.frame.column(column).name
	return p
}

// Interval draws the intervals whose ends are in two columns.
func (p Plot) Interval(low, high string) Plot {
	p.only("Interval", "Bar", "Dots", "Line")
	if low == high {
		fail("Interval takes the columns of an interval's two ends, but both are %q; to draw a standard deviation, Derive the ends from it", low)
	}
	p.low, p.high = p.frame.column(low).name, p.frame.column(high).name
	values, lows, highs := p.frame.Floats(p.value), p.frame.Floats(low), p.frame.Floats(high)
	for i, value := range values {
		if slack := 1e-3 * math.Abs(value); value < lows[i]-slack || value > highs[i]+slack {
			fail("Interval takes the columns of an interval's two ends, but row %d has %s %v outside %v to %v; "+
				"to draw a standard deviation, Derive the ends from it", i+1, p.value, value, lows[i], highs[i])
		}
	}
	return p
}

// Reference draws a dashed line at a value, such as chance.
func (p Plot) Reference(label string, value float64) Plot {
	p.only("Reference", "Bar", "Dots", "Box", "Strips", "Line", "Histogram")
	p.references = append(slices.Clone(p.references), chart.Reference{Label: label, Value: value})
	return p
}

// Range makes the scale of the values reach at least from low to high. In a scatter plot or on a map, that is the scale of Color.
func (p Plot) Range(low, high float64) Plot {
	p.only("Range", "Bar", "Dots", "Box", "Strips", "Line", "Histogram", "HeatMap", "Scatter", "Map")
	p.span = chart.Range{Min: low, Max: high}
	return p
}

// Horizontal lists the categories from the top down.
func (p Plot) Horizontal() Plot {
	p.only("Horizontal", "Bar", "Dots", "Box", "Strips")
	p.horizontal = true
	return p
}

// Signs colours bars by their sign, and says what each sign means.
func (p Plot) Signs(negative, positive string) Plot {
	p.only("Signs", "Bar")
	p.negative, p.positive = negative, positive
	return p
}

// Labels writes a column's text beside the points, as far as there is room.
func (p Plot) Labels(column string) Plot {
	p.only("Labels", "Scatter", "Map")
	p.labels = p.frame.column(column).name
	return p
}

// Diagonal gives both axes one range, and draws the line y = x.
func (p Plot) Diagonal() Plot {
	p.only("Diagonal", "Scatter")
	p.diagonal = true
	return p
}

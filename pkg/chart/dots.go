package chart

import "slices"

// Dots draws a dot with its interval for each category and series. Unlike
// [Bars], its axis need not start at zero.
type Dots struct {
	Title         string
	Label         string // what the values are
	Categories    []string
	CategoryLabel string // what they are; optional
	Series        []Series
	References    []Reference
	Range         Range
	Horizontal    bool // as in Bars
	// Baseline, such as chance, is a dashed line across each category at that category's value. It is optional.
	Baseline Series
	// Rings holds, for each series in turn, values to compare its own with, such as
	// published ones. They are drawn as open rings, which RingName explains in the legend.
	Rings    [][]float64
	RingName string
}

func (d Dots) layout() (figure, error) {
	if err := sameLength(d.RingName, "series", len(d.Rings), len(d.Series), true); err != nil {
		return nil, err
	}
	all := slices.Clone(d.Series)
	for _, values := range d.Rings {
		all = append(all, Series{Name: d.RingName, Values: values})
	}
	if d.Baseline.Values != nil {
		all = append(all, d.Baseline)
	}
	data, err := seriesExtent(all, len(d.Categories))
	if err != nil {
		return nil, err
	}
	f := categoryPlane(d.Title, d.CategoryLabel, d.Categories, len(d.Series), 7, d.Horizontal)
	for i, s := range d.Series {
		f.add(s.Name, markerSymbol(i))
	}
	if d.Rings != nil {
		f.add(d.RingName, func(p pen, r rect) { p.ring(r.center()) })
	}
	f.add(d.Baseline.Name, lineSymbol(d.baselineStroke()))
	f.setValues(d.Label, data, boundsOf(d.Range), d.References)
	f.marks = d.draw
	return f, nil
}

func (d Dots) baselineStroke() stroke { return referenceStroke(len(d.References)) }

func (d Dots) draw(p pen, v view) {
	v.drawDividers(p, len(d.Series))
	for category, value := range d.Baseline.Values {
		if middle := float64(category); present(value) {
			p.line(d.baselineStroke(), v.at(middle-0.46, value), v.at(middle+0.46, value))
		}
	}
	for i, s := range d.Series {
		for category, value := range s.Values {
			middle, _ := v.lane(category, i, len(d.Series), 12)
			if low, high, ok := s.interval(category); ok {
				v.whisker(p, solid(seriesColor(i), 1), middle, low, high)
			}
			if present(value) {
				p.marker(i, seriesColor(i), v.at(middle, value), 2.6)
			}
			if d.Rings != nil && present(d.Rings[i][category]) {
				p.ring(v.at(middle, d.Rings[i][category]))
			}
		}
	}
}

// drawDividers parts the categories, where each holds several series.
func (v view) drawDividers(p pen, series int) {
	for i := 1; series > 1 && i < len(v.base.ticks); i++ {
		edge := float64(i) - 0.5
		p.line(solid(faint(), 0.5), v.at(edge, v.values.low), v.at(edge, v.values.high))
	}
}

package chart

// Dots draws a dot with its interval for each category and series. Unlike
// [Bars], its axis need not start at zero.
type Dots struct {
	Title      string
	Label      string // what the values are
	Categories []string
	Series     []Series
	References []Reference
	Range      Range
	Horizontal bool // as in Bars
}

func (d Dots) layout() (figure, error) {
	data, err := seriesExtent(d.Series, len(d.Categories))
	if err != nil {
		return nil, err
	}
	f := categoryPlane(d.Title, d.Categories, len(d.Series), 7, d.Horizontal)
	for i, s := range d.Series {
		f.add(s.Name, markerSymbol(i))
	}
	f.setValues(d.Label, data, boundsOf(d.Range), d.References)
	f.marks = d.draw
	return f, nil
}

func (d Dots) draw(p pen, v view) {
	v.drawDividers(p, len(d.Series))
	for i, s := range d.Series {
		for category, value := range s.Values {
			middle, _ := v.lane(category, i, len(d.Series), 12)
			if low, high, ok := s.interval(category); ok {
				v.whisker(p, solid(seriesColor(i), 1), middle, low, high)
			}
			if present(value) {
				p.marker(i, seriesColor(i), v.at(middle, value), 2.6)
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

package chart

import (
	"image/color"
)

// Bars draws a group of bars for each category, one for each series, from zero.
type Bars struct {
	Title         string
	Label         string // what the values are
	Categories    []string
	CategoryLabel string // what they are; optional
	Series        []Series
	References    []Reference
	Range         Range
	// Horizontal lists the categories from the top down. Charts whose names
	// would not fit side by side are horizontal in any case.
	Horizontal bool
	// Negative and Positive, if either is set, colour a single series by sign
	// and say in the legend what each sign means.
	Negative, Positive string
	// Pale marks the categories whose bars are drawn faintly, and PaleName says in the legend why.
	Pale     []bool
	PaleName string
}

func (b Bars) layout() (figure, error) {
	data, err := seriesExtent(b.Series, len(b.Categories))
	if err != nil {
		return nil, err
	}
	f := categoryPlane(b.Title, b.CategoryLabel, b.Categories, len(b.Series), 8, b.Horizontal)
	if b.signed() {
		f.add(b.Negative, swatch(b.color(0, -1)))
		f.add(b.Positive, swatch(b.color(0, 1)))
	} else {
		for i, s := range b.Series {
			f.add(s.Name, swatch(seriesColor(i)))
		}
	}
	if b.Pale != nil { // also where none is, so that panels can share the entry
		f.add(b.PaleName, swatch(paler(muted())))
	}
	bounds := boundsOf(b.Range)
	bounds.include(0)
	f.setValues(b.Label, data, bounds, b.References)
	f.marks = b.draw
	return f, nil
}

func (b Bars) signed() bool { return len(b.Series) == 1 && b.Negative+b.Positive != "" }

func (b Bars) color(series int, value float64) color.NRGBA {
	if b.signed() && value < 0 {
		return seriesColor(1)
	}
	return seriesColor(series)
}

func paler(c color.NRGBA) color.NRGBA { return translucent(c, 0.25) }

func (b Bars) draw(p pen, v view) {
	for i, s := range b.Series {
		for category, value := range s.Values {
			middle, width := v.lane(category, i, len(b.Series), 36)
			fill := b.color(i, value)
			if category < len(b.Pale) && b.Pale[category] {
				fill = paler(fill)
			}
			if present(value) {
				p.fill(between(v.at(middle-0.46*width, 0), v.at(middle+0.46*width, value)), fill)
			}
			if low, high, ok := s.interval(category); ok {
				v.whisker(p, solid(ink(), 0.7), middle, low, high)
			}
		}
	}
	if v.values.low < 0 {
		v.rule(p, solid(muted(), 0.6), 0)
	}
}

package chart

import (
	"image/color"
	"slices"
)

// Stretch is a part of a [Ribbon]'s x axis.
type Stretch struct {
	From, To float64
	// Name is that of a series, whose colour the stretch takes. Any other makes it blank.
	Name string
}

// Ribbon stacks shares that change along a text, under a strip that names each stretch of it.
// A dashed line stands where two stretches meet.
type Ribbon struct {
	Title          string
	XLabel, YLabel string
	// X gives the place of each of a series' values, in rising order.
	X []float64
	// Series hold shares of 1. Rest, unless empty, names what they leave, which is light grey.
	Series    []Series
	Rest      string
	Stretches []Stretch
	// Classes, if given, lists every name that a series might have, so that it keeps its colour from figure to figure.
	Classes []string
}

// colors follows the classes, unless they are too many to keep two series apart.
func (r Ribbon) colors() []color.NRGBA {
	var byClass, byPlace []color.NRGBA
	for i, s := range r.Series {
		byPlace = append(byPlace, seriesColor(i))
		if class := slices.Index(r.Classes, s.Name); class >= 0 && !slices.Contains(byClass, seriesColor(class)) {
			byClass = append(byClass, seriesColor(class))
		}
	}
	if len(byClass) < len(byPlace) {
		return byPlace
	}
	return byClass
}

// The strip lies above the shares.
const stripFrom, stripTo = 1.03, 1.15

func (r Ribbon) layout() (figure, error) {
	if _, err := seriesExtent(r.Series, len(r.X)); err != nil {
		return nil, err
	}
	f := &plane{header: header{title: r.Title}, marks: r.draw, inner: 140}
	var xs extent
	xs.include(r.X...)
	for _, s := range r.Stretches {
		xs.include(s.From, s.To)
	}
	for i, c := range r.colors() {
		f.add(r.Series[i].Name, swatch(c))
	}
	f.add(r.Rest, swatch(faint()))
	f.base = numericAxis(r.XLabel, xs, xs)
	whole := extent{high: stripTo, seen: true, fractional: true}
	f.setValues(r.YLabel, whole, whole, nil)
	return f, nil
}

func (r Ribbon) draw(p pen, v view) {
	if last := len(r.X) - 1; r.Rest != "" && last > 0 && present(r.X[0], r.X[last]) {
		p.fill(between(v.at(r.X[0], 0), v.at(r.X[last], 1)), faint())
	}
	floor, colors := make([]float64, len(r.X)), r.colors()
	for i, s := range r.Series {
		var low, high []point
		for j, x := range r.X {
			if share := s.Values[j]; present(x, share) {
				low = append(low, v.at(x, floor[j]))
				floor[j] = min(1, floor[j]+max(0, share))
				high = append(high, v.at(x, floor[j]))
			}
		}
		if slices.Reverse(high); low != nil {
			p.polygon(colors[i], append(low, high...)...)
		}
	}
	for i, s := range r.Stretches {
		if !present(s.From, s.To) {
			continue
		}
		r.drawStretch(p, between(v.at(s.From, stripFrom), v.at(s.To, stripTo)), s.Name)
		if i > 0 {
			p.line(referenceStroke(0), v.at(s.From, 0), v.at(s.From, stripTo))
		}
	}
}

// drawStretch leaves a name that does not fit to the legend.
func (r Ribbon) drawStretch(p pen, box rect, name string) {
	c := paper()
	if series := slices.IndexFunc(r.Series, func(s Series) bool { return s.Name == name }); series >= 0 {
		c = r.colors()[series]
	}
	p.fill(box, c)
	p.outline(solid(muted(), 0.4), box)
	s := smallStyle()
	if 3*int(c.R)+6*int(c.G)+int(c.B) < 1400 {
		s = s.in(paper())
	}
	if name = clean(name); s.width(name)+4 < box.width() {
		p.text(s, box.center(), alignCenter, name)
	}
}

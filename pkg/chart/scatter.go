package chart

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Points are the members of one class in a [Scatter].
type Points struct {
	Name string // shown in the legend, unless empty
	X, Y []float64
	// Labels are optional, and may be empty for some points. They never overlap: the figure
	// grows to hold [MaxLabels] of them, and a line joins a label to a point that it is not beside.
	Labels []string
}

// Scatter draws points, in a colour and shape for each class.
type Scatter struct {
	Title          string
	XLabel, YLabel string
	Classes        []Points
	// Marked points, such as disputed texts, are black stars with bold labels.
	Marked   Points
	Diagonal bool // give both axes one range, and draw the line y = x
	// Values, by class and point, colour the points on a continuous scale. It has a ValueLabel, and spans at least the Range.
	Values     [][]float64
	ValueLabel string
	Range      Range
}

// include checks the points, and widens the ranges of the two axes for them.
func (c Points) include(xs, ys *extent) error {
	xs.include(c.X...)
	ys.include(c.Y...)
	return errors.Join(sameLength(c.Name, "y values", len(c.Y), len(c.X), false), sameLength(c.Name, "labels", len(c.Labels), len(c.X), true))
}

// on returns the places of the points that are present.
func (c Points) on(v view) (points []point) {
	for j, x := range c.X {
		if present(x, c.Y[j]) {
			points = append(points, v.at(x, c.Y[j]))
		}
	}
	return points
}

func (s Scatter) layout() (figure, error) {
	f := &plane{header: header{title: s.Title}, marks: s.draw}
	var xs, ys extent
	for _, class := range s.all() {
		if err := class.include(&xs, &ys); err != nil {
			return nil, err
		}
	}
	if s.Diagonal {
		xs.join(ys)
		ys = xs
	}
	for i, class := range s.Classes {
		f.add(class.Name, markerSymbol(i))
	}
	if len(s.Marked.X) > 0 {
		f.add(s.Marked.Name, starSymbol)
	}
	f.base = numericAxis(s.XLabel, xs, extent{})
	f.setValues(s.YLabel, ys, extent{}, nil)
	s.makeRoom(f)
	return f, s.addRamp(f)
}

func (s Scatter) addRamp(f *plane) error {
	err := sameLength(s.Title, "lists of values", len(s.Values), len(s.Classes), true)
	var values extent
	for i := 0; i < len(s.Values) && err == nil; i++ {
		values.include(s.Values[i]...)
		err = sameLength(s.Classes[i].Name, "values", len(s.Values[i]), len(s.Classes[i].X), false)
	}
	f.ramp = newRamp(s.ValueLabel, values, s.Range)
	return err
}

// all returns the marked points, and then the classes.
func (s Scatter) all() []Points { return slices.Concat([]Points{s.Marked}, s.Classes) }

// makeRoom enlarges a plane to hold all labels.
func (s Scatter) makeRoom(f *plane) {
	tags := s.tags(func(_, _ float64) point { return point{} })
	if len(tags) == 0 {
		return
	}
	widest := slices.MaxFunc(tags, func(a, b tag) int { return cmp.Compare(a.width, b.width) }).width
	area := tagArea(tags)
	f.span = max(math.Sqrt(1.2*area), 2*widest)
	f.room = 1.3 * area
	// On a phone the labels find their room in height, up to three times the width.
	const phoneSpan = 270
	if f.room <= 3*phoneSpan*phoneSpan {
		f.narrowSpan = max(min(f.span, phoneSpan), 2*widest)
	}
}

func (s Scatter) tags(at func(x, y float64) point) (tags []tag) {
	for i, class := range s.all() {
		style, c := headingStyle(), ink()
		if i > 0 {
			style, c = smallStyle(), seriesColor(i-1)
		}
		for j, label := range class.Labels {
			if lines := style.wrap(label, longestTag, 1); len(lines) > 0 && present(class.X[j], class.Y[j]) {
				tags = append(tags, tag{text: lines[0], style: style, color: c, width: style.width(lines[0]) + 1, point: at(class.X[j], class.Y[j])})
			}
		}
	}
	return tags
}

func (s Scatter) draw(p pen, v view) {
	if s.Diagonal {
		p.line(referenceStroke(0), v.at(v.base.low, v.base.low), v.at(v.base.high, v.base.high))
	}
	points := lists.Map(s.all(), func(class Points) []point { return class.on(v) })
	const mostAvoided = 2000
	avoided := slices.Concat(points...)
	tags := placeTags(s.tags(v.at), avoided[:min(len(avoided), mostAvoided)], v.area)
	drawLeaders(p, tags)
	for i, class := range s.Classes {
		if len(s.Values) == 0 {
			p.swarm(i, points[i+1], 2.2)
			continue
		}
		var dots []dot
		for j, x := range class.X {
			if present(x, class.Y[j]) {
				dots = append(dots, dot{v.at(x, class.Y[j]), v.ramp.color(s.Values[i][j])})
			}
		}
		p.rimmed(i, dots, 2.4)
	}
	for _, q := range points[0] {
		p.star(q, 4.5)
	}
	for _, t := range tags {
		p.text(t.style, t.box.center(), alignCenter, t.text)
	}
}

func (p pen) star(q point, radius float64) {
	var corners []point
	for i := range 10 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 5)
		r := radius * (1 - 0.58*float64(i%2))
		corners = append(corners, point{q.x + r*sin, q.y - r*cos})
	}
	p.polygon(ink(), corners...)
}

func starSymbol(p pen, r rect) { p.star(r.center(), 4.5) }

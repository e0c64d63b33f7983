package chart

import (
	"errors"
	"slices"
)

// Points are the members of one class in a [Scatter].
type Points struct {
	Name string // shown in the legend, unless empty
	X, Y []float64
	// Labels are optional, and may be empty for some points. A label that would
	// cover an earlier one is left out, so put the important points first.
	Labels []string
}

// Scatter draws points, in a colour and shape for each class.
type Scatter struct {
	Title          string
	XLabel, YLabel string
	Classes        []Points
	Diagonal       bool // give both axes one range, and draw the line y = x
}

func (s Scatter) layout() (figure, error) {
	f := &plane{header: header{title: s.Title}, marks: s.draw}
	var xs, ys extent
	for i, class := range s.Classes {
		if err := errors.Join(
			sameLength(class.Name, "y values", len(class.Y), len(class.X), false),
			sameLength(class.Name, "labels", len(class.Labels), len(class.X), true),
		); err != nil {
			return nil, err
		}
		xs.include(class.X...)
		ys.include(class.Y...)
		if s.Diagonal {
			xs.include(class.Y...)
			ys.include(class.X...)
		}
		f.add(class.Name, markerSymbol(i))
	}
	f.base = numericAxis(s.XLabel, xs, extent{})
	f.setValues(s.YLabel, ys, extent{}, nil)
	return f, nil
}

func (s Scatter) draw(p pen, v view) {
	if s.Diagonal {
		p.line(referenceStroke(0), v.at(v.base.low, v.base.low), v.at(v.base.high, v.base.high))
	}
	for i, class := range s.Classes {
		var points []point
		for j, x := range class.X {
			if present(x, class.Y[j]) {
				points = append(points, v.at(x, class.Y[j]))
			}
		}
		p.swarm(i, points, 2.2)
	}
	s.drawLabels(p, v)
}

func (s Scatter) drawLabels(p pen, v view) {
	style := smallStyle()
	var taken []rect
	for _, class := range s.Classes {
		for j, label := range class.Labels {
			lines := style.wrap(label, 110, 1)
			if len(lines) == 0 || !present(class.X[j], class.Y[j]) {
				continue
			}
			if box, ok := freePlace(v.at(class.X[j], class.Y[j]), style.widest(lines), v.area, taken); ok {
				taken = append(taken, box)
				p.text(style, box.center(), alignCenter, lines...)
			}
		}
	}
}

// freePlace finds room for a label right of a point, left of it, above or below.
func freePlace(q point, width float64, area rect, taken []rect) (rect, bool) {
	const gap, height = 3.5, 8
	for _, corner := range []point{
		{q.x + gap, q.y - height/2}, {q.x - gap - width, q.y - height/2},
		{q.x - width/2, q.y - gap - height}, {q.x - width/2, q.y + gap},
	} {
		box := rect{corner.x, corner.y, corner.x + width, corner.y + height}
		inside := box.left >= area.left && box.right <= area.right && box.top >= area.top && box.bottom <= area.bottom
		if inside && !slices.ContainsFunc(taken, box.inset(-1).overlaps) {
			return box, true
		}
	}
	return rect{}, false
}

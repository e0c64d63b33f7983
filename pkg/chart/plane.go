package chart

import (
	"cmp"
	"math"
)

// plane is a figure with two axes. Values are measured along one of them, and
// the base axis holds categories or the x values.
type plane struct {
	header
	base, values axis
	sideways     bool    // the base axis runs down the left side
	slot         float64 // the least room for one category
	sideSlot     float64 // and what that is sideways
	// span, inner and room, unless 0, are the least width, the height and the least area for the data.
	span, inner, room float64
	// narrowSpan, unless 0, replaces span on a phone.
	narrowSpan float64
	empty      bool
	references []Reference
	marks      func(p pen, v view)
}

// view maps data to the page.
type view struct {
	*plane
	area rect
}

func (v view) at(base, value float64) point {
	across, up := v.base.share(base), v.values.share(value)
	if v.sideways {
		across, up = up, 1-across
	}
	return point{v.area.left + across*v.area.width(), v.area.bottom - up*v.area.height()}
}

// slotSize returns the length on the page of one step along the base axis.
func (v view) slotSize() float64 {
	a, b := v.at(0, v.values.low), v.at(1, v.values.low)
	return math.Hypot(a.x-b.x, a.y-b.y)
}

const (
	minPlaneWidth = 225
	sideLabels    = 150 // the most room for category names on the left
	tickGap       = 4
)

func referenceStroke(i int) stroke {
	patterns := [][]float64{{4, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}}
	return stroke{ink(), 0.8, patterns[i%len(patterns)]}
}

// setValues makes the value axis, wide enough for the reference lines too.
func (f *plane) setValues(label string, data, bounds extent, references []Reference) {
	f.empty = !data.seen
	for _, r := range references {
		if present(r.Value) {
			data.include(r.Value)
			f.add(r.Label, lineSymbol(referenceStroke(len(f.references))))
			f.references = append(f.references, r)
		}
	}
	f.values = numericAxis(label, data, bounds)
}

func (f *plane) sides() (bottom, left axis) {
	if f.sideways {
		return f.values, f.base
	}
	return f.base, f.values
}

func (f *plane) minWidth() float64 {
	if f.sideways {
		return max(minPlaneWidth, f.leftMargin()+150)
	}
	return max(minPlaneWidth, f.leftMargin()+max(f.span, f.slot*float64(len(f.base.ticks)))+f.rightMargin())
}

func (f *plane) height(width float64) float64 {
	inner := cmp.Or(f.inner, min(0.5*width+25, 220))
	if f.room > 0 {
		inner = max(f.room/(width-f.leftMargin()), 240)
	}
	if f.sideways {
		inner = max(50, labelStyle().widest(f.leftLabel()), f.slot*float64(len(f.base.ticks)))
	}
	return f.header.height(width) + tickGap + inner + f.bottomMargin(width)
}

func (f *plane) draw(p pen, area rect) {
	area = f.header.draw(p, area)
	v := view{f, rect{
		area.left + f.leftMargin(), area.top + tickGap,
		area.right - f.rightMargin(), area.bottom - f.bottomMargin(area.width()),
	}}
	v.drawGrid(p)
	f.marks(p, v)
	for i, r := range f.references {
		v.rule(p, referenceStroke(i), r.Value)
	}
	v.drawAxes(p, area)
	if f.empty {
		p.text(labelStyle().in(muted()), v.area.center(), alignCenter, "no data")
	}
}

// rule draws a line across the plane at a value.
func (v view) rule(p pen, s stroke, value float64) {
	p.line(s, v.at(v.base.low, value), v.at(v.base.high, value))
}

func (v view) drawGrid(p pen) {
	for _, t := range v.values.ticks {
		if !v.empty {
			v.rule(p, solid(faint(), 0.5), t.value)
		}
	}
}

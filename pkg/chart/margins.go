package chart

// The labels around a plane, and the room that they take.

func sideLines(name string) []string { return labelStyle().wrap(name, sideLabels, 2) }

// leftLabel returns the lines of the left axis's title, which must fit the lowest plane.
func (f *plane) leftLabel() []string {
	_, left := f.sides()
	return labelStyle().wrap(left.label, 160, 3)
}

func (f *plane) leftMargin() float64 {
	_, left := f.sides()
	widest := 0.0
	for _, t := range left.ticks {
		widest = max(widest, labelStyle().widest(sideLines(t.label)))
	}
	return labelStyle().heightOf(f.leftLabel()) + widest + 2*tickGap
}

// rightMargin leaves room for the half of the last number that overhangs.
func (f *plane) rightMargin() float64 {
	bottom, _ := f.sides()
	if bottom.categories || len(bottom.ticks) == 0 {
		return 0
	}
	return labelStyle().width(bottom.ticks[len(bottom.ticks)-1].label) / 2
}

// bottomLabels returns the lines under each tick and those of the axis's title.
func (f *plane) bottomLabels(width float64) (ticks [][]string, title []string) {
	bottom, _ := f.sides()
	inner := width - f.leftMargin() - f.rightMargin()
	room := inner/float64(max(1, len(bottom.ticks))) - tickGap
	crowded := false
	for _, t := range bottom.ticks {
		crowded = crowded || labelStyle().width(t.label) > room
	}
	for i, t := range bottom.ticks {
		switch {
		case bottom.categories:
			ticks = append(ticks, labelStyle().wrap(t.label, room, 3))
		case crowded && i%2 == 1:
			ticks = append(ticks, nil)
		default:
			ticks = append(ticks, []string{t.label})
		}
	}
	return ticks, labelStyle().wrap(bottom.label, inner, 3)
}

func (f *plane) bottomMargin(width float64) float64 {
	ticks, title := f.bottomLabels(width)
	tallest := 0.0
	for _, lines := range ticks {
		tallest = max(tallest, labelStyle().heightOf(lines))
	}
	return tickGap + tallest + 2 + labelStyle().heightOf(title)
}

func (v view) drawAxes(p pen, outer rect) {
	s, edge, r := labelStyle(), solid(muted(), 0.6), v.area
	p.line(edge, point{r.left, r.top}, point{r.left, r.bottom}, point{r.right, r.bottom})
	bottom, left := v.sides()
	tickLines, title := v.bottomLabels(outer.width())
	x := func(t tick) float64 { return r.left + bottom.share(t.value)*r.width() }
	for _, t := range bottom.ticks {
		p.line(edge, point{x(t), r.bottom}, point{x(t), r.bottom + 2.5})
	}
	for i, t := range bottom.ticks {
		p.textBelow(s, point{x(t), r.bottom + tickGap}, alignCenter, tickLines[i]...)
	}
	p.textBelow(s, point{r.center().x, outer.bottom - s.heightOf(title)}, alignCenter, title...)
	for _, t := range left.ticks {
		y := v.at(v.base.low, t.value).y
		if v.sideways {
			y = v.at(t.value, v.values.low).y
		}
		p.text(s, point{r.left - tickGap, y}, alignRight, sideLines(t.label)...)
	}
	if lines := v.leftLabel(); len(lines) > 0 {
		p.textUp(s, point{outer.left + s.heightOf(lines)/2, r.center().y}, alignCenter, lines...)
	}
}

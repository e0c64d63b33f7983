package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

// MaxLabels is how many points of a [Scatter] are sure to get their labels. Any further
// ones get theirs only where there is room beside them.
const MaxLabels = 300

const (
	tagHeight  = 9
	longestTag = 240
	tagGap     = 4 // from a point's centre to a label beside it
)

// tag is the label of a point, and in the end its place.
type tag struct {
	text  string
	style style
	color color.NRGBA
	width float64
	point point
	box   rect
}

// tagArea returns an area in which the first MaxLabels tags always find room: each rules out
// twice its height, and its width and another's, as the place of that other.
func tagArea(tags []tag) (area float64) {
	widest := 0.0
	for _, t := range tags[:min(len(tags), MaxLabels)] {
		widest = max(widest, t.width)
	}
	for _, t := range tags[:min(len(tags), MaxLabels)] {
		area += 2.2 * tagHeight * (t.width + widest + 4)
	}
	return area
}

// anchor returns the point of the label that is nearest to what it names.
func (t tag) anchor() point {
	return point{max(t.box.left, min(t.box.right, t.point.x)), max(t.box.top, min(t.box.bottom, t.point.y))}
}

// reach is a box around the label and its line.
func (t tag) reach() rect { return t.box.with(t.point).inset(-1) }

// crosses reports whether the line from a label to its point runs through a box.
func (t tag) crosses(box rect) bool {
	from, to := t.point, t.anchor()
	if !between(from, to).inset(-0.01).overlaps(box) {
		return false
	}
	left, right := false, false
	for _, corner := range box.corners() {
		side := (to.x-from.x)*(corner.y-from.y) - (to.y-from.y)*(corner.x-from.x)
		left, right = left || side < 0, right || side > 0
	}
	return left && right
}

// tagger finds room for labels among points.
type tagger struct {
	area    rect
	points  []point
	placed  []tag
	reaches []rect
	// blocking is the label that last ruled out a place, and will likely rule out the next.
	blocking rect
}

// placeTags begins where the points are densest, since their labels have the fewest good places.
func placeTags(tags []tag, points []point, area rect) []tag {
	g := tagger{area: area, points: points}
	sure := tags[:min(len(tags), MaxLabels)]
	crowds := map[point]float64{}
	for _, t := range sure {
		crowds[t.point] = 0
		for _, other := range sure {
			crowds[t.point] += math.Exp(-distance(t.point, other.point) / 20)
		}
	}
	slices.SortStableFunc(sure, func(a, b tag) int { return cmp.Compare(crowds[b.point], crowds[a.point]) })
	for i, t := range tags {
		reach := math.Hypot(area.width(), area.height())
		if i >= MaxLabels {
			reach = tagGap
		}
		if t, found := g.place(t, reach); found {
			g.placed, g.reaches = append(g.placed, t), append(g.reaches, t.reach())
		}
	}
	return g.placed
}

// place tries ever wider rings around a point, for the place that is nearest and least in the way.
func (g *tagger) place(t tag, reach float64) (best tag, found bool) {
	least := math.Inf(1)
	for radius := float64(tagGap); radius <= reach && radius < least; radius += 4 {
		spokes := 4 * int(1+radius/4)
		if found { // only the search for a first place has to try every gap
			spokes = min(spokes, 24)
		}
		for spoke := range spokes {
			sin, cos := math.Sincos(2 * math.Pi * float64(spoke) / float64(spokes))
			side := func(v float64) float64 { return max(-1, min(1, 3*v)) / 2 }
			x, y := t.point.x+radius*cos+side(cos)*t.width, t.point.y+radius*sin+side(sin)*tagHeight
			t.box = rect{x - t.width/2, y - tagHeight/2., x + t.width/2, y + tagHeight/2.}
			// Beside a point, a label is read as its name most easily.
			if cost := radius + math.Abs(sin) + g.nuisance(t, least-radius); cost < least {
				best, found, least = t, true, cost
			}
		}
	}
	return best, found
}

// nuisance says, as a length of line, how much a label is in the way. It may never cover another.
// The count stops past enough.
func (g *tagger) nuisance(t tag, enough float64) (cost float64) {
	const crossing, covering, ambiguous = 45, 150, 6
	spaced := rect{t.box.left - 2, t.box.top, t.box.right + 2, t.box.bottom}
	if t.box.left < g.area.left+1 || t.box.right > g.area.right || t.box.top < g.area.top || t.box.bottom > g.area.bottom {
		return math.Inf(1)
	}
	if g.blocking.overlaps(spaced) {
		return math.Inf(1)
	}
	for i := range g.placed {
		if g.placed[i].box.overlaps(spaced) {
			g.blocking = g.placed[i].box
			return math.Inf(1)
		}
	}
	reach := t.reach()
	for i := range g.placed {
		if other := &g.placed[i]; g.reaches[i].overlaps(reach) && (t.crosses(other.box) || other.crosses(t.box)) {
			if cost += crossing; cost > enough {
				return cost
			}
		}
	}
	near, under := false, false
	for _, q := range g.points {
		if spot := between(q, q); q != t.point && spot.inset(-6).overlaps(t.box) {
			near, under = true, under || spot.inset(-2.5).overlaps(t.box)
		}
	}
	switch {
	case under:
		cost += covering
	case near:
		cost += ambiguous
	}
	return cost
}

func drawLeaders(p pen, tags []tag) {
	for _, t := range tags {
		if distance(t.point, t.anchor()) > tagGap+1 {
			p.line(solid(t.color, 0.4), t.point, t.anchor())
		}
	}
}

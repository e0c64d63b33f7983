package chart

import (
	"image/color"
	"math"
	"slices"
)

// ramp is a continuous scale of colour, with its bar in the legend. It runs from pale yellow to dark
// blue or, if there are values of both signs, from vermilion through white to blue. A nil ramp takes no room.
type ramp struct {
	label     string
	low, high float64
}

// rampSteps are few enough for each to be kept in the PNG's palette.
const rampSteps, rampWidth, rampHeight = 16, 104, 5

func newRamp(label string, values extent, r Range) *ramp {
	if !values.seen {
		return nil
	}
	values.includeRange(r)
	values = values.widened()
	if values.low < 0 && values.high > 0 {
		values.include(-values.low, -values.high)
	}
	return &ramp{label, values.low, values.high}
}

// color leaves a missing value transparent.
func (r *ramp) color(value float64) color.NRGBA {
	if r == nil || !present(value) {
		return color.NRGBA{}
	}
	step := min(rampSteps-1, math.Floor(rampSteps*(value-r.low)/(r.high-r.low)))
	share := step / (rampSteps - 1)
	if r.low < 0 && r.high > 0 {
		return shade(2*share - 1)
	}
	// ColorBrewer's YlGnBu, whose lightness falls evenly, so that it reads in grey too.
	stops := [...]uint32{0xffffcc, 0xc7e9b4, 0x7fcdbb, 0x41b6c4, 0x1d91c0, 0x225ea8}
	at := share * float64(len(stops)-1)
	stop := min(int(at), len(stops)-2)
	return blend(rgb(stops[stop]), rgb(stops[stop+1]), at-float64(stop))
}

func (r *ramp) height(width float64) float64 {
	if r == nil {
		return 0
	}
	return smallStyle().heightOf(smallStyle().wrap(r.label, width, 1)) + 1 + rampHeight + smallStyle().leading() + 3
}

func (r *ramp) draw(p pen, area rect) {
	if r == nil {
		return
	}
	s := smallStyle()
	label := s.wrap(r.label, area.width(), 1)
	p.textBelow(s, point{area.left, area.top}, alignLeft, label...)
	top := area.top + s.heightOf(label) + 1
	bar := rect{area.left, top, area.left + min(area.width(), max(rampWidth, area.width()/2.5)), top + rampHeight}
	for step := range rampSteps {
		left := bar.left + bar.width()*float64(step)/rampSteps
		p.fill(rect{left, bar.top, bar.right, bar.bottom}, r.color(r.low+(r.high-r.low)*(float64(step)+0.5)/rampSteps))
	}
	p.outline(solid(muted(), 0.4), bar)
	for _, t := range ticksBetween(r.low, r.high, roundStep((r.high-r.low)/(bar.width()/26))) {
		x, text := bar.left+bar.width()*(t.value-r.low)/(r.high-r.low), t.label
		half := s.width(text) / 2
		p.line(solid(muted(), 0.4), point{x, bar.bottom}, point{x, bar.bottom + 1.5})
		p.textBelow(s, point{max(area.left+half, min(area.right-half, x)), bar.bottom + 1}, alignCenter, text)
	}
}

// dot is a point with a colour of its own.
type dot struct {
	point
	color color.NRGBA
}

// rimmed draws markers with a rim, on which pale colours show. A transparent one is drawn hollow.
// As in a swarm, only the one on top is drawn on any spot.
func (p pen) rimmed(series int, dots []dot, radius float64) {
	taken := map[point]bool{}
	var shown []dot
	for _, d := range slices.Backward(dots) {
		spot := point{math.Round(d.x / radius * 2), math.Round(d.y / radius * 2)}
		if !taken[spot] {
			taken[spot], shown = true, append(shown, d)
		}
	}
	for _, d := range slices.Backward(shown) {
		if d.color.A == 0 {
			p.circle(solid(muted(), 0.4), d.point, radius/2)
			continue
		}
		p.marker(series, muted(), d.point, radius+0.4)
		p.marker(series, d.color, d.point, radius)
	}
}

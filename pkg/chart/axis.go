package chart

import (
	"math"
	"strconv"
	"strings"
)

// present reports whether values can be drawn. The bound keeps their differences finite.
func present(values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) < 1e300) {
			return false
		}
	}
	return true
}

// extent is the smallest range that holds the values seen so far.
type extent struct {
	low, high  float64
	seen       bool
	fractional bool
}

func (e *extent) include(values ...float64) {
	for _, v := range values {
		if !present(v) {
			continue
		}
		if !e.seen {
			e.low, e.high, e.seen = v, v, true
		}
		e.low, e.high = min(e.low, v), max(e.high, v)
		e.fractional = e.fractional || v != math.Trunc(v)
	}
}

func (e *extent) join(other extent) {
	if other.seen {
		e.include(other.low, other.high)
		e.fractional = e.fractional || other.fractional
	}
}

func (e *extent) includeRange(r Range) {
	if r != (Range{}) {
		e.include(r.Min, r.Max)
	}
}

// widened gives a range of one value, or of none, some width.
func (e extent) widened() extent {
	if e.high-e.low > max(1e-9*math.Abs(e.high), 1e-300) {
		return e
	}
	if math.Abs(e.high) < 1e-290 {
		return extent{low: 0, high: 1, seen: e.seen, fractional: true}
	}
	reach := math.Abs(e.high) / 10
	return extent{low: e.low - reach, high: e.high + reach, seen: e.seen, fractional: true}
}

// axis is a numeric scale, or a list of categories at 0, 1, 2 and so on.
type axis struct {
	label      string
	low, high  float64
	ticks      []tick
	categories bool
}

type tick struct {
	value float64
	label string
}

func categoryAxis(label string, names []string) axis {
	a := axis{label: label, low: -0.5, high: float64(max(1, len(names))) - 0.5, categories: true}
	for i, name := range names {
		a.ticks = append(a.ticks, tick{float64(i), name})
	}
	return a
}

// numericAxis spans the data with a little room, except at an end that lies on
// a bound which the caller asked for.
func numericAxis(label string, data extent, bounds extent) axis {
	whole := !data.fractional
	data.join(bounds)
	data = data.widened()
	a := axis{label: label, low: data.low, high: data.high}
	room := 0.05 * (data.high - data.low)
	if !bounds.seen || a.low != bounds.low {
		a.low -= room
	}
	if !bounds.seen || a.high != bounds.high {
		a.high += room
	}
	step := roundStep((a.high - a.low) / 7)
	if whole && data.high-data.low > 1 {
		step = max(step, 1)
	}
	a.ticks = ticksBetween(a.low, a.high, step)
	return a
}

func ticksBetween(low, high, step float64) (ticks []tick) {
	for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
		ticks = append(ticks, tick{i * step, tickLabel(i*step, step)})
	}
	return ticks
}

func boundsOf(r Range) extent {
	var bounds extent
	bounds.includeRange(r)
	return bounds
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is at least step.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= step {
			return multiple * power
		}
	}
	return 10 * power
}

func tickLabel(value, step float64) string {
	if step < 1e-6 || step > 1e8 {
		return withMinus(strconv.FormatFloat(value, 'g', 11, 64))
	}
	return decimal(value, max(0, -int(math.Floor(math.Log10(step)+1e-9))))
}

func decimal(value float64, decimals int) string {
	return withMinus(strconv.FormatFloat(value, 'f', decimals, 64))
}

// withMinus sets a true minus sign, and none before zero.
func withMinus(number string) string {
	digits, negative := strings.CutPrefix(number, "-")
	if negative && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}

// share returns how far along the axis a value lies, from 0 to 1.
func (a axis) share(value float64) float64 { return (value - a.low) / (a.high - a.low) }

package chart

import "errors"

// Series has one value for each category of a chart.
type Series struct {
	Name      string // shown in the legend, unless empty
	Values    []float64
	Low, High []float64 // the ends of each value's interval; optional
}

// seriesExtent checks the series and returns the range of their values and intervals.
func seriesExtent(series []Series, categories int) (extent, error) {
	var data extent
	for _, s := range series {
		if err := errors.Join(
			sameLength(s.Name, "values", len(s.Values), categories, false),
			sameLength(s.Name, "low ends", len(s.Low), categories, true),
			sameLength(s.Name, "high ends", len(s.High), len(s.Low), false),
		); err != nil {
			return data, err
		}
		data.include(s.Values...)
		data.include(s.Low...)
		data.include(s.High...)
	}
	return data, nil
}

// interval returns the ends of the interval in a category, if there is one.
func (s Series) interval(category int) (low, high float64, ok bool) {
	if len(s.Low) == 0 {
		return 0, 0, false
	}
	return s.Low[category], s.High[category], present(s.Low[category], s.High[category])
}

// categoryPlane makes a plane with room for several marks of a given size in
// each category. It lies sideways if asked, or if the names need it.
func categoryPlane(title, label string, names []string, marks int, markSize float64, sideways bool) *plane {
	f := &plane{header: header{title: title}, base: categoryAxis(label, names)}
	s := labelStyle()
	across := float64(marks)*(markSize+1) + 4
	down := max(across, s.leading()+2)
	for _, name := range names {
		name = clean(name)
		across = max(across, s.widest(pieces(name))+tickGap+1, s.width(name)/2+tickGap)
		down = max(down, s.heightOf(sideLines(name))+2)
	}
	f.slot, f.sideSlot = across, down
	if sideways || across*float64(len(names)) > pageWidth {
		f.turn()
	}
	return f
}

// turn lays a plane of categories sideways.
func (f *plane) turn() { f.sideways, f.slot = true, f.sideSlot }

// lane returns the middle and the width, along the base axis, of the part of a
// category that belongs to one of several series. It is at most widest points wide.
func (v view) lane(category, series, of int, widest float64) (middle, width float64) {
	width = min(0.75/float64(of), widest/v.slotSize())
	return float64(category) + width*(float64(series)-float64(of-1)/2), width
}

// whisker draws a line from one value to another, with a cap at each end.
func (v view) whisker(p pen, s stroke, base, from, to float64) {
	reach := 1.8 / v.slotSize()
	p.line(s, v.at(base-reach, from), v.at(base+reach, from), v.at(base, from),
		v.at(base, to), v.at(base-reach, to), v.at(base+reach, to))
}

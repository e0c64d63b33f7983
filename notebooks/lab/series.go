package lab

import (
	"iter"
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/chart"
)

// How a plot's rows become a chart's series.

const oneRowRemedy = "Where, By, Panels, or GroupBy and Aggregate"

// parts yields each series' name and rows.
func (p Plot) parts() iter.Seq2[string, *Frame] {
	const most = 100
	if len(p.series) > most {
		fail("%q has %d different values, too many to tell by colour; keep at most %d", p.by, len(p.series), most)
	}
	return func(yield func(string, *Frame) bool) {
		for _, name := range p.series {
			part := p.frame
			if p.by != "" {
				part = part.where(p.by, name)
			}
			if !yield(name, part) {
				return
			}
		}
	}
}

func (p Plot) seriesOf(name string, rows *Frame) chart.Series {
	s := chart.Series{Name: name, Values: rows.Floats(p.value)}
	if p.low != "" {
		s.Low, s.High = rows.Floats(p.low), rows.Floats(p.high)
	}
	return s
}

// categorySeries returns series with a value, perhaps missing, for every category.
func (p Plot) categorySeries() []chart.Series {
	categories := p.frame.GroupBy(p.x).keys()
	var series []chart.Series
	for name, part := range p.parts() {
		crossRows(part.GroupBy(p.x), part.GroupBy(), oneRowRemedy)
		series = append(series, p.seriesOf(name, categories.LeftJoin(part, p.x)))
	}
	return series
}

func (p Plot) strips() chart.Strips {
	s := chart.Strips{
		Title: p.title, CategoryLabel: p.axes[0], Label: p.axes[1], Categories: p.frame.Distinct(p.x),
		References: p.references, Range: p.span, Horizontal: p.horizontal,
	}
	categories := p.frame.GroupBy(p.x).keys()
	for name, part := range p.parts() {
		rows := categories.LeftJoin(part, p.x)
		group, values := chart.Group{Name: name}, rows.column(p.value)
		for _, sample := range rows.GroupBy(p.x).rows {
			group.Samples = append(group.Samples, values.take(sample).numbers)
		}
		s.Groups = append(s.Groups, group)
	}
	return s
}

// rangeOf widens a range to hold the values, with some room around them if roomy.
func rangeOf(values []float64, r chart.Range, roomy bool) chart.Range {
	values = slices.DeleteFunc(values, math.IsNaN)
	if len(values) == 0 {
		return r
	}
	low, high := slices.Min(values), slices.Max(values)
	if r != (chart.Range{}) {
		if r.Min <= low && high <= r.Max {
			return r
		}
		low, high = min(low, r.Min), max(high, r.Max)
	}
	if !roomy {
		return chart.Range{Min: low, Max: high}
	}
	room := 0.05 * (high - low)
	if low >= 0 { // values that are never negative get no axis below zero
		return chart.Range{Min: max(0, low-room), Max: high + room}
	}
	return chart.Range{Min: low - room, Max: high + room}
}

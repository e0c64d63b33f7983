package chart

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Group has a sample of values for each category of a chart.
type Group struct {
	Name    string // shown in the legend, unless empty
	Samples [][]float64
}

// Strips draws every value of each sample as a point, and its mean as a line.
type Strips struct {
	Title         string
	Label         string // what the values are
	Categories    []string
	CategoryLabel string // what they are; optional
	Groups        []Group
	References    []Reference
	Range         Range
	Horizontal    bool // as in Bars
}

// Box draws each sample's median and quartiles. Its whiskers reach the furthest
// values within 1.5 times the box's length, and values beyond them are points.
// The fields are those of [Strips].
type Box Strips

func (s Strips) layout() (figure, error) { return s.plane(markerSymbol, drawStrip) }

func (b Box) layout() (figure, error) {
	return Strips(b).plane(func(i int) func(pen, rect) { return swatch(seriesColor(i)) }, drawBox)
}

// spread is a sample, never empty, with its place in a chart.
type spread struct {
	values        []float64
	group         int
	middle, width float64
}

func (s Strips) plane(symbol func(int) func(pen, rect), draw func(pen, view, spread)) (figure, error) {
	f := categoryPlane(s.Title, s.CategoryLabel, s.Categories, len(s.Groups), 12, s.Horizontal)
	var data extent
	for i, g := range s.Groups {
		if err := sameLength(g.Name, "samples", len(g.Samples), len(s.Categories), false); err != nil {
			return nil, err
		}
		f.add(g.Name, symbol(i))
		data.include(slices.Concat(g.Samples...)...)
	}
	f.setValues(s.Label, data, boundsOf(s.Range), s.References)
	f.marks = func(p pen, v view) {
		v.drawDividers(p, len(s.Groups))
		for i, g := range s.Groups {
			for category, sample := range g.Samples {
				if values := presentValues(sample); len(values) > 0 {
					middle, width := v.lane(category, i, len(s.Groups), 32)
					draw(p, v, spread{values, i, middle, 0.8 * width})
				}
			}
		}
	}
	return f, nil
}

func presentValues(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !present(v) })
}

func (s spread) crossbar(p pen, v view, value float64) {
	p.line(solid(ink(), 1.2), v.at(s.middle-s.width/2, value), v.at(s.middle+s.width/2, value))
}

func drawStrip(p pen, v view, s spread) {
	points := make([]point, len(s.values))
	mean := 0.0
	for i, value := range s.values {
		// Multiples of the golden ratio spread evenly, without a random stream.
		_, offset := math.Modf(0.5 + float64(i)*math.Phi)
		points[i] = v.at(s.middle+0.7*s.width*(offset-0.5), value)
		mean += value / float64(len(s.values))
	}
	p.swarm(s.group, points, 2)
	s.crossbar(p, v, mean)
}

func drawBox(p pen, v view, s spread) {
	b := summarize(s.values)
	c := seriesColor(s.group)
	box := between(v.at(s.middle-s.width/2, b.lower), v.at(s.middle+s.width/2, b.upper))
	v.whisker(p, solid(c, 0.9), s.middle, b.least, b.most)
	p.fill(box, blend(c, paper(), 0.5))
	p.outline(solid(c, 0.9), box)
	s.crossbar(p, v, b.median)
	outliers := lists.Map(b.outliers, func(value float64) point { return v.at(s.middle, value) })
	p.swarm(s.group, outliers, 1.6)
}

// boxSummary is what a box shows of a sample.
type boxSummary struct {
	least, lower, median, upper, most float64
	outliers                          []float64
}

func summarize(values []float64) boxSummary {
	sorted := slices.Sorted(slices.Values(values))
	b := boxSummary{lower: quantile(sorted, 0.25), median: quantile(sorted, 0.5), upper: quantile(sorted, 0.75)}
	b.least, b.most = b.lower, b.upper
	reach := 1.5 * (b.upper - b.lower)
	for _, value := range sorted {
		if value < b.lower-reach || value > b.upper+reach {
			b.outliers = append(b.outliers, value)
		} else {
			b.least, b.most = min(b.least, value), max(b.most, value)
		}
	}
	return b
}

// quantile interpolates as R and NumPy do by default.
func quantile(sorted []float64, share float64) float64 {
	whole, part := math.Modf(share * float64(len(sorted)-1))
	i := int(whole)
	return sorted[i] + part*(sorted[min(i+1, len(sorted)-1)]-sorted[i])
}

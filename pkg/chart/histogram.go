package chart

import (
	"cmp"
	"math"
)

// Sample is a named set of values.
type Sample struct {
	Name   string // shown in the legend, unless empty
	Values []float64
}

// Histogram overlays the distributions of samples, in bins that they share.
type Histogram struct {
	Title      string
	Label      string // what the values are
	CountLabel string // the default is "count", or "share" with Shares
	Samples    []Sample
	Bins       int         // at most about this many, with round edges; the default suits the samples' size
	Shares     bool        // divide each sample's counts by its size
	References []Reference // on the axis of the values
	Range      Range       // of the values
}

// bins are count intervals of equal width. Each holds its lower edge, and the last its upper one too.
type bins struct {
	start, width float64
	count        int
}

func (b bins) edge(i int) float64 { return b.start + float64(i)*b.width }

func (h Histogram) bins() bins {
	var data extent
	largest := 0
	for _, s := range h.Samples {
		data.include(s.Values...)
		largest = max(largest, len(s.Values))
	}
	data.includeRange(h.Range)
	data = data.widened()
	want := min(float64(h.Bins), 1000)
	if want <= 0 {
		want = min(60, max(10, 2*math.Sqrt(float64(largest))))
	}
	width := roundStep((data.high - data.low) / want)
	if !data.fractional && width <= 1 { // a bin for each whole number, centred on it
		return bins{data.low - 0.5, 1, int(data.high-data.low) + 1}
	}
	start := math.Floor(data.low/width+1e-9) * width
	return bins{start, width, max(1, int(math.Ceil((data.high-start)/width-1e-9)))}
}

func (b bins) heights(values []float64, shares bool) []float64 {
	heights := make([]float64, b.count)
	values = presentValues(values)
	for _, value := range values {
		heights[max(0, min(b.count-1, int((value-b.start)/b.width+1e-9)))]++
	}
	for i := range heights {
		if shares && len(values) > 0 {
			heights[i] /= float64(len(values))
		}
	}
	return heights
}

func (h Histogram) layout() (figure, error) {
	f := &plane{header: header{title: h.Title}}
	b := h.bins()
	var xs, ys extent
	xs.include(b.edge(0), b.edge(b.count))
	heights := make([][]float64, len(h.Samples))
	for i, s := range h.Samples {
		heights[i] = b.heights(s.Values, h.Shares)
		ys.include(heights[i]...)
		f.add(s.Name, swatch(seriesColor(i)))
	}
	for i, r := range h.References {
		xs.include(r.Value)
		f.add(r.Label, lineSymbol(referenceStroke(i)))
	}
	f.base = numericAxis(h.Label, xs, extent{})
	counted := "count"
	if h.Shares {
		counted = "share"
	}
	f.setValues(cmp.Or(h.CountLabel, counted), ys, extent{seen: true}, nil)
	f.empty = ys.high == 0
	f.marks = func(p pen, v view) { h.draw(p, v, b, heights) }
	return f, nil
}

func (h Histogram) draw(p pen, v view, b bins, heights [][]float64) {
	for i, sample := range heights {
		steps := []point{v.at(b.edge(0), 0)}
		for j, height := range sample {
			steps = append(steps, v.at(b.edge(j), height), v.at(b.edge(j+1), height))
		}
		steps = append(steps, v.at(b.edge(b.count), 0))
		p.polygon(translucent(seriesColor(i), 0.5/float64(len(heights))), steps...)
		p.line(solid(seriesColor(i), 1.1), steps...)
	}
	for i, r := range h.References {
		if present(r.Value) {
			p.line(referenceStroke(i), v.at(r.Value, v.values.low), v.at(r.Value, v.values.high))
		}
	}
}

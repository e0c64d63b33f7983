package chart

import (
	"errors"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Line is a run of points in the order given. A missing value breaks it.
type Line struct {
	Name      string // shown in the legend, unless empty
	X, Y      []float64
	Low, High []float64 // a band around the line; optional
}

// Lines draws lines, each with an optional band. More than two bands would hide each other,
// so short lines then get error bars, and are moved a little apart.
type Lines struct {
	Title          string
	XLabel, YLabel string
	Lines          []Line
	Points         []Points    // drawn small and beneath the lines, without their labels
	References     []Reference // on the y axis
	Range          Range       // of the y axis
}

func (l Line) series() Series { return Series{l.Name, l.Y, l.Low, l.High} }

func (l Lines) layout() (figure, error) {
	f := &plane{header: header{title: l.Title}, marks: l.draw}
	var xs, ys extent
	for i, line := range l.Lines {
		data, err := seriesExtent([]Series{line.series()}, len(line.X))
		if err != nil {
			return nil, errors.Join(errors.New("a line needs as many y values as x values"), err)
		}
		ys.join(data)
		xs.include(line.X...)
		f.add(line.Name, func(p pen, r rect) {
			lineSymbol(solid(seriesColor(i), 1.3))(p, r)
			if l.Points == nil {
				markerSymbol(i)(p, r)
			}
		})
	}
	for i, class := range l.Points {
		class.Labels = nil // they are not drawn, and so not checked
		if err := class.include(&xs, &ys); err != nil {
			return nil, err
		}
		f.add(class.Name, markerSymbol(len(l.Lines)+i))
	}
	f.base = numericAxis(l.XLabel, xs, extent{})
	f.setValues(l.YLabel, ys, boundsOf(l.Range), l.References)
	return f, nil
}

// mostMarked is the most points of a line that are marked one by one.
const mostMarked = 40

func (l Lines) hasErrorBars() bool {
	banded := slices.DeleteFunc(slices.Clone(l.Lines), func(line Line) bool { return len(line.Low) == 0 })
	return len(banded) > 2 && !slices.ContainsFunc(banded, func(line Line) bool { return len(line.X) > mostMarked })
}

func (l Lines) draw(p pen, whole view) {
	views, bars := slices.Repeat([]view{whole}, len(l.Lines)), l.hasErrorBars()
	for i, class := range l.Points {
		p.swarm(len(l.Lines)+i, class.on(whole), 1.5)
	}
	for i, line := range l.Lines {
		if !bars {
			line.drawBand(p, whole, i)
			continue
		}
		n := float64(len(l.Lines))
		shift := (float64(i) - (n-1)/2) * min(3, 14/n)
		views[i].area.left += shift
		views[i].area.right += shift
		line.drawErrorBars(p, views[i], i)
	}
	for i, line := range l.Lines {
		v := views[i]
		for _, run := range runs(len(line.X), func(j int) bool { return present(line.X[j], line.Y[j]) }) {
			points := line.points(v, line.Y, run)
			p.line(solid(seriesColor(i), 1.3), points...)
			for _, q := range points {
				if len(line.X) <= mostMarked || len(points) == 1 {
					p.marker(i, seriesColor(i), q, 2.2)
				}
			}
		}
	}
}

func (l Line) drawErrorBars(p pen, v view, series int) {
	for j, x := range l.X {
		if low, high, ok := l.series().interval(j); ok && present(x) {
			p.line(solid(seriesColor(series), 0.8), v.at(x, low), v.at(x, high))
		}
	}
}

func (l Line) drawBand(p pen, v view, series int) {
	c := translucent(seriesColor(series), 0.2)
	for _, run := range runs(len(l.Low), func(j int) bool { return present(l.X[j], l.Low[j], l.High[j]) }) {
		low, high := l.points(v, l.Low, run), l.points(v, l.High, run)
		if len(run) == 1 {
			p.line(solid(c, 4), low[0], high[0])
			continue
		}
		slices.Reverse(high)
		p.polygon(c, append(low, high...)...)
	}
}

func (l Line) points(v view, ys []float64, run []int) []point {
	return lists.Map(run, func(j int) point { return v.at(l.X[j], ys[j]) })
}

// runs returns the unbroken stretches of the indices below n that are kept.
func runs(n int, keep func(int) bool) [][]int {
	var all [][]int
	for i := range n {
		if !keep(i) {
			continue
		}
		if i == 0 || !keep(i-1) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], i)
	}
	return all
}

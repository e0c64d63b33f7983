package lab

import "github.com/isogloss/isogloss/pkg/chart"

func (f *Frame) plot(kind string, build func(Plot) chart.Chart, x, value, xName, yName string) Plot {
	f.column(x)
	f.column(value).floats()
	return Plot{frame: f, kind: kind, build: build, x: x, value: value, axes: [2]string{xName, yName}}
}

// Bar draws a bar for each category. It takes one row for each bar.
func (f *Frame) Bar(category, value string) Plot {
	return f.plot("Bar", func(p Plot) chart.Chart {
		return chart.Bars{
			Title: p.title, CategoryLabel: p.axes[0], Label: p.axes[1], Categories: p.frame.Distinct(category), Series: p.categorySeries(),
			References: p.references, Range: p.span, Horizontal: p.horizontal, Negative: p.negative, Positive: p.positive,
		}
	}, category, value, "", value)
}

// Dots is Bar with dots, on an axis that need not start at zero.
func (f *Frame) Dots(category, value string) Plot {
	return f.plot("Dots", func(p Plot) chart.Chart {
		return chart.Dots{
			Title: p.title, CategoryLabel: p.axes[0], Label: p.axes[1], Categories: p.frame.Distinct(category), Series: p.categorySeries(),
			References: p.references, Range: p.span, Horizontal: p.horizontal,
		}
	}, category, value, "", value)
}

// Box draws the median and quartiles of each category's values.
func (f *Frame) Box(category, value string) Plot {
	return f.plot("Box", func(p Plot) chart.Chart { return chart.Box(p.strips()) }, category, value, "", value)
}

// Strips draws each category's values as points, with their mean.
func (f *Frame) Strips(category, value string) Plot {
	return f.plot("Strips", func(p Plot) chart.Chart { return p.strips() }, category, value, "", value)
}

// Histogram draws the distribution of a column.
func (f *Frame) Histogram(value string) Plot {
	return f.plot("Histogram", func(p Plot) chart.Chart {
		h := chart.Histogram{Title: p.title, Label: p.axes[0], CountLabel: p.axes[1], References: p.references, Range: p.span}
		for name, part := range p.parts() {
			h.Samples = append(h.Samples, chart.Sample{Name: name, Values: part.Floats(value)})
		}
		return h
	}, value, value, value, "")
}

// Scatter draws a point for each row.
func (f *Frame) Scatter(x, y string) Plot {
	return f.plot("Scatter", func(p Plot) chart.Chart {
		s := chart.Scatter{Title: p.title, XLabel: p.axes[0], YLabel: p.axes[1], Diagonal: p.diagonal}
		for name, part := range p.parts() {
			points := chart.Points{Name: name, X: part.Floats(x), Y: part.Floats(y)}
			if p.labels != "" {
				points.Labels = part.Strings(p.labels)
			}
			s.Classes = append(s.Classes, points)
			if p.color != "" {
				s.Values, s.ValueLabel, s.Range = append(s.Values, part.Floats(p.color)), p.color, p.span
			}
		}
		return s
	}, x, y, x, y)
}

// Line joins the rows in the order of x. It takes one row for each point.
func (f *Frame) Line(x, y string) Plot {
	return f.plot("Line", func(p Plot) chart.Chart {
		l := chart.Lines{Title: p.title, XLabel: p.axes[0], YLabel: p.axes[1], References: p.references, Range: p.span}
		for name, part := range p.parts() {
			part = part.Sort(x)
			s := p.seriesOf(name, part)
			l.Lines = append(l.Lines, chart.Line{Name: name, X: part.Floats(x), Y: s.Values, Low: s.Low, High: s.High})
			crossRows(part.GroupBy(x), part.GroupBy(), oneRowRemedy)
		}
		return l
	}, x, y, x, y)
}

// HeatMap draws values as shaded cells. It takes one row for each cell.
func (f *Frame) HeatMap(row, column, value string) Plot {
	return f.plot("HeatMap", func(p Plot) chart.Chart {
		h := chart.HeatMap{
			Title: p.title, RowLabel: p.axes[1], ColumnLabel: p.axes[0], Range: p.span,
			Rows: p.frame.Distinct(row), Columns: p.frame.Distinct(column),
		}
		values := p.frame.column(value)
		for _, cells := range crossRows(p.frame.GroupBy(column), p.frame.GroupBy(row), oneRowRemedy) {
			h.Values = append(h.Values, values.take(cells).numbers)
		}
		return h
	}, row, value, column, row)
}

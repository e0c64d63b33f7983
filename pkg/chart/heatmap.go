package chart

import "math"

// HeatMap draws a table of numbers, each written on a cell of its shade. Shades
// run from white to blue; if there are negative values, white is zero and they
// run to vermilion.
type HeatMap struct {
	Title                 string
	RowLabel, ColumnLabel string // what the rows and the columns are
	Rows, Columns         []string
	Values                [][]float64 // by row, then column
	Decimals              int         // the default is none for whole numbers, else two
	Range                 Range       // of the shades
}

// heatFigure is a HeatMap with its measures.
type heatFigure struct {
	HeatMap
	header
	shades    extent
	left      float64 // the room for the rows' names
	cellWidth float64 // the least
	rowHeight float64
	upright   bool // the columns' names read from the bottom up
}

func (h HeatMap) layout() (figure, error) {
	if err := sameLength(h.Title, "rows of values", len(h.Values), len(h.Rows), false); err != nil {
		return nil, err
	}
	f := &heatFigure{HeatMap: h, header: header{title: h.Title}, rowHeight: 22}
	for i, row := range h.Values {
		if err := sameLength(h.Rows[i], "values", len(row), len(h.Columns), false); err != nil {
			return nil, err
		}
		f.shades.include(row...)
	}
	if f.Decimals <= 0 && f.shades.fractional {
		f.Decimals = 2
	}
	f.shades.includeRange(h.Range)
	f.measure()
	return f, nil
}

func (f *heatFigure) number(value float64) string {
	if math.Abs(value) >= 1e12 {
		return tickLabel(value, math.Abs(value))
	}
	return decimal(value, min(max(f.Decimals, 0), 12))
}

func (f *heatFigure) measure() {
	s := labelStyle()
	for _, name := range f.Rows {
		f.left = max(f.left, s.widest(sideLines(name)))
	}
	f.left += tickGap + 1.5*s.heightOf(s.wrap(f.RowLabel, sideLabels, 1))
	numbers := max(24, s.width(f.number(f.shades.low))+8, s.width(f.number(f.shades.high))+8)
	names := numbers
	for _, name := range f.Columns {
		name = clean(name)
		names = max(names, s.widest(pieces(name))+tickGap+1, s.width(name)/2+tickGap)
	}
	f.cellWidth = names
	if names > numbers && names*float64(len(f.Columns)) > pageWidth {
		f.cellWidth, f.upright = numbers, true
	}
}

func (f *heatFigure) minWidth() float64 {
	return max(150, f.left+f.cellWidth*float64(len(f.Columns)))
}

func (f *heatFigure) columnWidth(width float64) float64 {
	return min((width-f.left)/float64(max(1, len(f.Columns))), max(f.cellWidth, 90))
}

// columnNames returns the lines of each column's name, and the height they take.
func (f *heatFigure) columnNames(width float64) (names [][]string, height float64) {
	s := labelStyle()
	for _, name := range f.Columns {
		lines := s.wrap(name, f.columnWidth(width)-tickGap, 3)
		need := s.heightOf(lines)
		if f.upright {
			lines = sideLines(name)
			need = s.widest(lines)
		}
		names, height = append(names, lines), max(height, need)
	}
	return names, height + tickGap
}

func (f *heatFigure) columnTitle(width float64) []string {
	return labelStyle().wrap(f.ColumnLabel, width-f.left, 2)
}

func (f *heatFigure) height(width float64) float64 {
	_, names := f.columnNames(width)
	cells := f.rowHeight * float64(max(2, len(f.Rows)))
	return f.header.height(width) + labelStyle().heightOf(f.columnTitle(width)) + 2 + names + cells
}

func (f *heatFigure) draw(p pen, area rect) {
	s, width := labelStyle(), area.width()
	area = f.header.draw(p, area)
	names, namesHeight := f.columnNames(width)
	left, step := area.left+f.left, f.columnWidth(width)
	top := area.top + s.heightOf(f.columnTitle(width)) + 2 + namesHeight
	cells := rect{left, top, left + step*float64(max(1, len(f.Columns))), top + f.rowHeight*float64(max(2, len(f.Rows)))}
	titleMiddle := max(cells.center().x, left+s.widest(f.columnTitle(width))/2)
	p.textBelow(s.in(muted()), point{titleMiddle, area.top}, alignCenter, f.columnTitle(width)...)
	p.textUp(s.in(muted()), point{area.left + s.leading()/2, cells.center().y}, alignCenter,
		s.wrap(f.RowLabel, cells.height()+2*margin, 1)...)
	for j, lines := range names {
		anchor := point{left + (float64(j)+0.5)*step, top - tickGap}
		if f.upright {
			p.textUp(s, anchor, alignLeft, lines...)
		} else {
			p.textBelow(s, point{anchor.x, anchor.y - s.heightOf(lines)}, alignCenter, lines...)
		}
	}
	for i := range f.Rows {
		y := top + float64(i)*f.rowHeight
		f.drawRow(p, i, rect{left, y, left + step, y + f.rowHeight})
	}
	if len(f.Rows) == 0 || len(f.Columns) == 0 {
		p.text(s.in(muted()), cells.center(), alignCenter, "no data")
	}
}

// drawRow draws a row's name and its cells, starting with the one given.
func (f *heatFigure) drawRow(p pen, row int, cell rect) {
	s := labelStyle()
	p.text(s, point{cell.left - tickGap, cell.center().y}, alignRight, sideLines(f.Rows[row])...)
	for _, value := range f.Values[row] {
		if !present(value) {
			p.text(s.in(muted()), cell.center(), alignCenter, "–")
		} else {
			level, color := f.level(value), ink()
			if math.Abs(level) > 0.62 {
				color = paper()
			}
			p.fill(cell.inset(0.5), shade(level))
			p.text(s.in(color), cell.center(), alignCenter, f.number(value))
		}
		cell.left, cell.right = cell.right, cell.right+cell.width()
	}
}

// level returns a value's place among the shades, from -1 or 0 to 1.
func (f *heatFigure) level(value float64) float64 {
	switch low, high := f.shades.low, f.shades.high; {
	case low < 0:
		return value / max(-low, high)
	case low == high:
		return 0
	default:
		return (value - low) / (high - low)
	}
}

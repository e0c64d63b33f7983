package chart

import (
	"fmt"
	"slices"
)

// Grid sets charts side by side, row by row. Give them one Range to make their axes agree.
// What the panels' legends have in common stands once, above them.
type Grid struct {
	Title   string
	Panels  []Chart
	Columns int // the default is two
}

type gridFigure struct {
	header
	panels  []figure
	columns int
}

const panelGap = 14

func (g Grid) layout() (figure, error) {
	f := &gridFigure{header: header{title: g.Title}, columns: g.Columns}
	if f.columns <= 0 {
		f.columns = 2
	}
	f.columns = max(1, min(f.columns, len(g.Panels)))
	for i, c := range g.Panels {
		if c == nil {
			return nil, fmt.Errorf("panel %d is nil", i+1)
		}
		layout := c.layout
		if m, isMap := c.(Map); isMap && i > 0 {
			layout = func() (figure, error) { return m.layoutAfter(f.panels[i-1]) }
		}
		panel, err := layout()
		if err != nil {
			return nil, fmt.Errorf("panel %d: %w", i+1, err)
		}
		f.panels = append(f.panels, panel)
	}
	f.shareLegend()
	return f, nil
}

// shareLegend leaves a panel the entries that are its own, or that another panel would contradict.
func (f *gridFigure) shareLegend() {
	var heads []*header
	for _, panel := range f.panels {
		if headed, ok := panel.(interface{ head() *header }); ok {
			heads = append(heads, headed.head())
		}
	}
	for _, own := range heads {
		for _, e := range slices.Clone(own.legend) {
			if !shared(e, heads) {
				continue
			}
			f.legend = append(f.legend, e)
			for _, h := range heads {
				h.legend = slices.DeleteFunc(h.legend, e.equals)
			}
		}
	}
}

// shared reports whether several panels have an entry, and no other has one that could be taken for it.
func shared(e entry, heads []*header) bool {
	having := 0
	for _, h := range heads {
		if slices.ContainsFunc(h.legend, e.equals) {
			having++
		} else if slices.ContainsFunc(h.legend, e.resembles) {
			return false
		}
	}
	return having > 1
}

func (f gridFigure) minWidth() float64 {
	widest := 0.0
	for _, panel := range f.panels {
		widest = max(widest, panel.minWidth())
	}
	return float64(f.columns)*(widest+panelGap) - panelGap
}

// cells places the panels in an area, whose bottom is ignored.
func (f gridFigure) cells(area rect) []rect {
	width := (area.width()+panelGap)/float64(f.columns) - panelGap
	var cells []rect
	top := area.top
	for row := range slices.Chunk(f.panels, f.columns) {
		height := 0.0
		for _, panel := range row {
			height = max(height, panel.height(width))
		}
		for i := range row {
			left := area.left + float64(i)*(width+panelGap)
			cells = append(cells, rect{left, top, left + width, top + height})
		}
		top += height + panelGap
	}
	return cells
}

func (f gridFigure) height(width float64) float64 {
	cells := f.cells(rect{right: width})
	if len(cells) == 0 {
		return f.header.height(width)
	}
	return f.header.height(width) + cells[len(cells)-1].bottom
}

func (f gridFigure) draw(p pen, area rect) {
	for i, cell := range f.cells(f.header.draw(p, area)) {
		f.panels[i].draw(p, cell)
	}
}

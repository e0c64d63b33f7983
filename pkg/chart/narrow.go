package chart

import "cmp"

// narrowWidth is the width in points at which a phone shows labels about as large as small print.
const narrowWidth = 290

// Narrow returns a chart as it is drawn for a phone: its panels stand one below another, and
// categories that would not fit side by side run down the left.
func Narrow(c Chart) Chart { return narrowChart{c} }

type narrowChart struct{ Chart }

func (c narrowChart) layout() (figure, error) {
	f, err := c.Chart.layout()
	if err == nil {
		narrow(f)
	}
	return f, err
}

func narrow(f figure) {
	switch f := f.(type) {
	case *gridFigure:
		f.columns = 1
		for _, panel := range f.panels {
			narrow(panel)
		}
	case *plane:
		if f.base.categories && f.minWidth() > narrowWidth {
			f.turn()
		}
		f.span = cmp.Or(f.narrowSpan, f.span)
	case *pipelineFigure:
		f.stacked = true
	}
}

package crossval

import "github.com/isogloss/isogloss/pkg/chart"

// ErrorPanel draws the errors of one corpus's methods with their intervals, beside that of a guess without features.
func (g *Gatherer) ErrorPanel(methods []*Outcome, label string, guess chart.Reference) chart.Dots {
	panel := chart.Dots{Title: methods[0].Heading(), Label: label, Horizontal: true, Range: chart.Range{Max: 1.05 * guess.Value},
		References: []chart.Reference{guess}}
	var s chart.Series
	for _, o := range methods {
		panel.Categories = append(panel.Categories, g.MethodHeading(o))
		s.Values, s.Low, s.High = append(s.Values, o.Main.Value), append(s.Low, o.Main.Low), append(s.High, o.Main.High)
	}
	panel.Series = []chart.Series{s}
	return panel
}

package classify

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// confused returns the rows and columns of the confusion matrix: the classes or, where
// texts have several, the combinations that occur.
func confused(o *outcome) []string {
	if o.Target != design.MultiLabel {
		return o.Classes
	}
	labels := map[string]bool{}
	for _, r := range o.Record.Records {
		labels[r.Label], labels[r.Predicted] = true, true
	}
	return slices.Sorted(maps.Keys(labels))
}

// percentagesOf returns where each class's documents went.
func percentagesOf(o *outcome, labels []string) [][]float64 {
	confusion := prediction.Confusion(o.Record.Records, labels)
	for _, row := range confusion {
		floats.Scale(100/floats.Sum(row), row)
	}
	return confusion
}

func (g *gatherer) addConfusion() error {
	file := crossval.Keyed("label", "predicted", "count", "percent")
	for _, o := range g.Outcomes {
		labels := confused(o)
		counts := prediction.Confusion(o.Record.Records, labels)
		for truth, row := range percentagesOf(o, labels) {
			for guess, percent := range row {
				// With many classes, nearly all rows would be zeros.
				if counts[truth][guess] > 0 || len(labels) <= crossval.MostDrawn {
					file.Add(o.Row(labels[truth], labels[guess], counts[truth][guess], percent)...)
				}
			}
		}
	}
	g.AddCSV("confusion.csv", file)
	if !g.shows("confusion") || len(confused(crossval.Widest(g.Outcomes)[0])) > crossval.MostDrawn {
		return nil
	}
	for _, method := range crossval.GroupBy(crossval.Widest(g.Outcomes), crossval.ByMethod) {
		if err := g.showConfusion(method); err != nil {
			return err
		}
	}
	return nil
}

// showConfusion gives one method's matrices, corpus by corpus, as a table and a figure.
func (g *gatherer) showConfusion(outcomes []*outcome) error {
	var classes []string
	for _, o := range outcomes {
		classes = append(classes, confused(o)...)
	}
	classes, method := slices.Compact(slices.Sorted(slices.Values(classes))), g.MethodHeading(outcomes[0])
	shown := table.New(append([]string{"corpus", "true class"}, classes...)...)
	figure := chart.Grid{Title: method, Columns: min(len(outcomes), 3)}
	var cells []results.Cell
	for _, o := range outcomes {
		percentages := percentagesOf(o, classes)
		for truth, row := range percentages {
			values := []any{o.CorpusName(), classes[truth]}
			for guess, percent := range row {
				values = append(values, table.Fixed(percent, 1))
				cells = append(cells, results.Cell{Corpus: o.Key.Corpus, Row: classes[truth], Column: classes[guess], Value: percent})
			}
			shown.Add(values...)
		}
		figure.Panels = append(figure.Panels, chart.HeatMap{Title: o.Heading(), RowLabel: "true class", ColumnLabel: "predicted (%)",
			Rows: classes, Columns: classes, Values: percentages, Decimals: 1, Range: chart.Range{Max: 100}})
	}
	name, caption := g.FileName("confusion", outcomes[0]), "Which class was predicted from "+method+", in per cent of each true class, "+g.Tested()+"."
	g.AddTable(name, caption, shown, cells...)
	return g.AddFigure(name, caption, figure)
}

package classify

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostClassesDrawn is how many classes a heat map can show legibly.
const mostClassesDrawn = 40

// confused returns the rows and columns of the confusion matrix: the classes or, where
// texts have several, the combinations that occur.
func (o *outcome) confused() []string {
	if !o.Several {
		return o.classes
	}
	labels := map[string]bool{}
	for _, r := range o.record.Records {
		labels[r.Label], labels[r.Predicted] = true, true
	}
	return slices.Sorted(maps.Keys(labels))
}

// percentages returns where each class's documents went.
func (o *outcome) percentages(labels []string) [][]float64 {
	confusion := prediction.Confusion(o.record.Records, labels)
	for _, row := range confusion {
		floats.Scale(100/floats.Sum(row), row)
	}
	return confusion
}

func (g *gatherer) addConfusion() error {
	file := keyed("label", "predicted", "count", "percent")
	for _, o := range g.main {
		labels := o.confused()
		counts := prediction.Confusion(o.record.Records, labels)
		for truth, row := range o.percentages(labels) {
			for guess, percent := range row {
				// With many classes, nearly all rows would be zeros.
				if counts[truth][guess] > 0 || len(labels) <= mostClassesDrawn {
					file.Add(o.row(labels[truth], labels[guess], counts[truth][guess], percent)...)
				}
			}
		}
	}
	g.AddCSV("confusion.csv", file)
	if !g.shows("confusion") || len(widest(g.main)[0].confused()) > mostClassesDrawn {
		return nil
	}
	for _, method := range groupBy(widest(g.main), byMethod) {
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
		classes = append(classes, o.confused()...)
	}
	classes, method := slices.Compact(slices.Sorted(slices.Values(classes))), g.methodHeading(outcomes[0])
	shown := table.New(append([]string{"corpus", "true class"}, classes...)...)
	figure := chart.Grid{Title: method, Columns: min(len(outcomes), 3)}
	var cells []results.Cell
	for _, o := range outcomes {
		percentages := o.percentages(classes)
		for truth, row := range percentages {
			values := []any{o.corpus(), classes[truth]}
			for guess, percent := range row {
				values = append(values, table.Fixed(percent, 1))
				cells = append(cells, results.Cell{Corpus: o.key.Corpus, Row: classes[truth], Column: classes[guess], Value: percent})
			}
			shown.Add(values...)
		}
		figure.Panels = append(figure.Panels, chart.HeatMap{Title: o.heading(), RowLabel: "true class", ColumnLabel: "predicted (%)",
			Rows: classes, Columns: classes, Values: percentages, Decimals: 1, Range: chart.Range{Max: 100}})
	}
	name, caption := g.fileName("confusion", outcomes[0]), "Which class was predicted from "+method+", in per cent of each true class, "+g.tested()+"."
	g.AddTable(name, caption, shown, cells...)
	return g.AddFigure(name, caption, figure)
}

// fileName names a table or figure of an outcome's method.
func (g *gatherer) fileName(kind string, o *outcome) string {
	if g.method(o) == o.set {
		return results.Slug(kind, o.set)
	}
	return results.Slug(kind, o.set, o.key.Model)
}

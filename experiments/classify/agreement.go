package classify

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// addAgreement counts how often a document and its translation get the same class.
func (g *gatherer) addAgreement() error {
	file, shown := keyed("agreement", "low", "high"), table.New("corpora", "features", "classes", "agreement (%)")
	var cells []results.Cell
	for _, group := range groupBy(g.main, func(o *outcome) [3]string { return [3]string{o.set, o.key.Model, o.key.Classes} }) {
		for i, first := range group {
			for _, second := range group[i+1:] {
				if first.Corpus.Root() != second.Corpus.Root() {
					continue
				}
				agreement := prediction.Agreement(first.record, second.record)
				share := agreement.Value
				if math.IsNaN(share) {
					continue
				}
				pair := first.key.Corpus + "~" + second.key.Corpus
				file.Add(pair, first.key.Features, first.key.Model, first.key.Classes, share, agreement.Low, agreement.High)
				shown.Add(first.corpus()+" ~ "+second.corpus(), g.method(first), first.key.Classes, table.Fixed(100*share, 1))
				cells = append(cells, results.Cell{Corpus: pair, Row: g.method(first), Column: first.key.Classes, Value: 100 * share})
			}
		}
	}
	if cells != nil {
		g.AddCSV("agreement.csv", file)
		g.AddTable("agreement", "Percentage of the test documents that get the same class in two aligned corpora, each by its own model. agreement.csv has the intervals.", widen(shown), cells...)
	}
	return nil
}

// widen gives each value of a table's third column a column of its own, if they are few.
func widen(long *table.Table) *table.Table {
	wide := table.New(slices.Clone(long.Columns[:2])...)
	for _, row := range long.Rows {
		if !slices.Contains(wide.Columns[2:], row[2].Text) {
			if wide.Columns = append(wide.Columns, row[2].Text); len(wide.Columns) > 2+mostShown {
				return long
			}
		}
	}
	for _, row := range long.Rows {
		i := slices.IndexFunc(wide.Rows, func(other []table.Cell) bool { return slices.Equal(other[:2], row[:2]) })
		if i < 0 {
			i, wide.Rows = len(wide.Rows), append(wide.Rows, make([]table.Cell, len(wide.Columns)))
			copy(wide.Rows[i], row[:2])
		}
		wide.Rows[i][2+slices.Index(wide.Columns[2:], row[2].Text)] = row[3]
	}
	return wide
}

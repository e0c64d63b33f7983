package classify

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// addAgreement counts how often a document and its translation get the same class.
func (g *gatherer) addAgreement() {
	file, shown := crossval.Keyed("agreement", "low", "high"), table.New("corpora", "features", "classes", "agreement (%)")
	var cells []results.Cell
	for _, group := range crossval.GroupBy(g.Outcomes, func(o *outcome) [3]string { return [3]string{o.Set, o.Key.Model, o.Key.Classes} }) {
		for i, first := range group {
			for _, second := range group[i+1:] {
				if first.Corpus.Root() != second.Corpus.Root() {
					continue
				}
				agreement := prediction.Agreement(first.Record, second.Record)
				share := agreement.Value
				if math.IsNaN(share) {
					continue
				}
				pair := first.Key.Corpus + "~" + second.Key.Corpus
				file.Add(pair, first.Key.Features, first.Key.Model, first.Key.Classes, share, agreement.Low, agreement.High)
				shown.Add(first.CorpusName()+" ~ "+second.CorpusName(), g.Method(first), first.Key.Classes, table.Fixed(100*share, 1))
				cells = append(cells, results.Cell{Corpus: pair, Row: g.Method(first), Column: first.Key.Classes, Value: 100 * share})
			}
		}
	}
	if cells != nil {
		g.AddDerived("agreement.csv", file, results.Columns{Keys: results.Keyed(), Value: "agreement", Interval: results.LowHigh})
		g.AddTable("agreement", "Percentage of the test documents that get the same class in two aligned corpora, each by its own model. agreement.csv has the intervals.",
			widen(shown), cells...).Holds = map[string]string{"corpora": "corpus"}
	}
}

// widen gives each value of a table's third column a column of its own, if they are few.
func widen(long *table.Table) *table.Table {
	wide := table.New(slices.Clone(long.Columns[:2])...)
	for _, row := range long.Rows {
		if !slices.Contains(wide.Columns[2:], row[2].Text) {
			if wide.Columns = append(wide.Columns, row[2].Text); len(wide.Columns) > 2+crossval.MostShown {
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

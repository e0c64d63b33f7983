package feature

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/design"
)

// checkFrequencies refuses what needs texts of a corpus that is only a table of frequencies.
func checkFrequencies(x *Extractor) error {
	if x.Of != "words" || x.Lexicon != nil || x.Mask != "" || x.Only != nil || slices.Max(append([]int{1}, x.Ngrams...)) > 1 {
		return fmt.Errorf("corpus %s is a table of frequencies and has no texts, so a feature set can take only `top` and `cull`", x.Corpus.Name)
	}
	return nil
}

// givenFrequencies gives each document the mean of its texts' rows. Each text is one sentence.
func givenFrequencies(_ context.Context, x *Extractor, documents []design.Document) (names []string, rows [][]float64, err error) {
	f := x.Corpus.Frequencies
	for _, d := range documents {
		row := make([]float64, len(f.Features))
		for _, text := range d.Sentences {
			if int(text) >= len(f.Rows) {
				return nil, nil, fmt.Errorf("corpus %s is a table of frequencies, and other texts cannot be set beside it; add them to the table",
					x.Corpus.Name)
			}
			for column, value := range f.Rows[text] {
				row[column] += value / float64(len(d.Sentences))
			}
		}
		rows = append(rows, row)
	}
	return f.Features, rows, nil
}

// mostFrequent returns the columns of given frequencies that some rows choose, the most frequent first.
func (x *Extractor) mostFrequent(frequencies *ngram.Counts, rows []int) (columns []int) {
	totals, having := frequencies.Totals(rows), make([]float64, frequencies.Columns)
	for _, row := range rows {
		for k, column := range frequencies.Rows[row].Columns {
			having[column] += indicator(frequencies.Rows[row].Values[k] > 0)
		}
	}
	for column, count := range having {
		if count > 0 && count >= x.Cull*float64(len(rows))-1e-9 {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	return columns[:min(len(columns), x.limit())]
}

// Package ngram counts n-grams of symbols in documents: those of a list, or the most
// frequent ones. A corpus is counted once, and each training part picks its own from that.
package ngram

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Break stands between two symbols that no n-gram may join.
const Break = -1

// Text is documents as indices into a list of symbols.
type Text struct {
	Symbols   []string
	Documents [][]int32
	// Spacer stands between the symbols in an n-gram's name.
	Spacer string
}

// Counts has a row for each document, and a column for each n-gram in the order of Names.
type Counts struct {
	*matrix.Matrix
	Names []string
	// Floor is the total below which n-grams were left out.
	Floor int
}

// Top returns, in column order, the n-grams that are most frequent in the given rows: at
// most limit of those that occur, ties going to the earlier name. Exact is false if an
// n-gram that was left out might belong among them.
func (c *Counts) Top(rows []int, limit int) (columns []int, exact bool) {
	totals := c.Totals(rows)
	for column, total := range totals {
		if total >= float64(max(c.Floor, 1)) {
			columns = append(columns, column)
		}
	}
	if len(columns) < limit {
		return columns, c.Floor <= 1
	}
	slices.SortFunc(columns, func(a, b int) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), a-b) })
	columns = columns[:limit]
	slices.Sort(columns)
	return columns, true
}

// rowBuilder tallies one document at a time.
type rowBuilder struct {
	tally   []float32
	touched []int32
}

func (b *rowBuilder) add(column int32) {
	if b.tally[column] == 0 {
		b.touched = append(b.touched, column)
	}
	b.tally[column]++
}

func (b *rowBuilder) finish() matrix.Row {
	row := matrix.Row{Columns: slices.Clone(b.touched), Values: make([]float32, len(b.touched))}
	for k, column := range b.touched {
		row.Values[k], b.tally[column] = b.tally[column], 0
	}
	b.touched = b.touched[:0]
	return row
}

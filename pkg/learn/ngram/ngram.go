// Package ngram counts n-grams of symbols in documents: those of a list, or the most
// frequent ones. A corpus is counted once, and each training part picks its own from that.
package ngram

import (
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

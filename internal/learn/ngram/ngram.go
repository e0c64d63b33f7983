// Package ngram counts n-grams of symbols in documents: those of a list, or the most
// frequent ones. A corpus is counted once, and each training part picks its own from that.
package ngram

import (
	"math"
	"sync"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Break stands between two symbols that no n-gram may join.
const Break = -1

// Gap is the symbol of a word that adds to a document's length and is in no n-gram.
const Gap = ""

// Text is documents as indices into a list of symbols.
type Text struct {
	Symbols   []string
	Documents [][]int32
	// Spacer stands between the symbols in an n-gram's name.
	Spacer string
	// Wildcards lets a star in the entry of a list stand for any letters of a symbol.
	Wildcards bool
}

// Length returns a document's number of symbols.
func Length(symbols []int32) (length int) {
	return lists.Count(symbols, func(symbol int32) bool { return symbol != Break })
}

// Counts has a row for each document, and a column for each n-gram in the order of Names.
type Counts struct {
	*matrix.Matrix
	Names []string
	// Floor is the total below which n-grams were left out.
	Floor int

	summing sync.Once
	sums    []float64
}

// rowBuilder tallies one document at a time. Its rows share large blocks of memory.
type rowBuilder struct {
	tally []float32
	// touched has a spare place, so that add needs no branch. Its first used are this row's.
	touched []int32
	used    int
	columns []int32
	values  []float32
	block   int
}

func newRowBuilder(columns int) *rowBuilder {
	return &rowBuilder{tally: make([]float32, columns), touched: make([]int32, columns+1)}
}

func (b *rowBuilder) add(column int32, count float32) {
	b.touched[b.used] = column
	fresh := 0
	if math.Float32bits(b.tally[column]) == 0 {
		fresh = 1
	}
	b.used += fresh
	b.tally[column] += count
}

func (b *rowBuilder) finish() matrix.Row {
	const largestBlock = 1 << 20
	if len(b.columns) < b.used {
		b.block = max(b.used, min(2*b.block, largestBlock))
		b.columns, b.values = make([]int32, b.block), make([]float32, b.block)
	}
	row := b.take(b.columns, b.values)
	b.columns, b.values = b.columns[len(row.Columns):], b.values[len(row.Columns):]
	return row
}

// take moves the tally to the start of two lists.
func (b *rowBuilder) take(columns []int32, values []float32) matrix.Row {
	row := matrix.Row{Columns: columns[:b.used:b.used], Values: values[:b.used:b.used]}
	for k, column := range b.touched[:b.used] {
		row.Columns[k], row.Values[k], b.tally[column] = column, b.tally[column], 0
	}
	b.used = 0
	return row
}

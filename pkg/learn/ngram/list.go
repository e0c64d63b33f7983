package ngram

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// CountList counts the n-grams of a list, each given as its symbols. Entries that are
// equal share a column.
func CountList(text Text, entries [][]string) *Counts {
	name := func(entry []string) string { return strings.Join(entry, text.Spacer) }
	entries = slices.SortedFunc(slices.Values(entries), func(a, b []string) int { return strings.Compare(name(a), name(b)) })
	entries = slices.CompactFunc(entries, slices.Equal)
	counts := &Counts{Matrix: &matrix.Matrix{Columns: len(entries)}}
	ids := make(map[string]int32, len(text.Symbols))
	for id, symbol := range text.Symbols {
		ids[symbol] = int32(id)
	}
	roots := make([]*trie, len(text.Symbols))
	for column, entry := range entries {
		counts.Names = append(counts.Names, name(entry))
		insert(roots, ids, entry, int32(column))
	}
	builder, wild := newRowBuilder(len(entries)), newPatterns(text, entries)
	counts.Rows = make([]matrix.Row, 0, len(text.Documents))
	for _, document := range text.Documents {
		for start, symbol := range document {
			if symbol != Break {
				roots[symbol].match(document[start+1:], builder)
			}
		}
		wild.count(document, builder.add)
		counts.Rows = append(counts.Rows, builder.finish())
	}
	return counts
}

type trie struct {
	column int32 // -1 where no entry ends
	next   map[int32]*trie
}

func insert(roots []*trie, ids map[string]int32, entry []string, column int32) {
	var node *trie
	for _, symbol := range entry {
		id, occurs := ids[symbol]
		switch {
		case !occurs:
			return
		case node == nil:
			if roots[id] == nil {
				roots[id] = &trie{column: -1}
			}
			node = roots[id]
		default:
			if node.next == nil {
				node.next = map[int32]*trie{}
			}
			if node.next[id] == nil {
				node.next[id] = &trie{column: -1}
			}
			node = node.next[id]
		}
	}
	if node != nil {
		node.column = column
	}
}

func (t *trie) match(rest []int32, builder *rowBuilder) {
	for ; t != nil; t, rest = t.next[rest[0]], rest[1:] {
		if t.column >= 0 {
			builder.add(t.column)
		}
		if t.next == nil || len(rest) == 0 {
			return
		}
	}
}

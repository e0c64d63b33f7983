package ngram

import (
	"cmp"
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
	root, tables := &trie{table: make([]*trie, len(text.Symbols)+1)}, 0
	if len(text.Symbols) <= fewSymbols {
		tables = tabledCells / len(root.table)
	}
	for column, entry := range entries {
		counts.Names = append(counts.Names, name(entry))
		root.insert(ids, entry, int32(column), &tables)
	}
	builder, wild := newRowBuilder(len(entries)), newPatterns(text, entries)
	counts.Rows = make([]matrix.Row, 0, len(text.Documents))
	for _, document := range text.Documents {
		for start := range document {
			node := root
			for _, symbol := range document[start:] {
				if node = node.after(symbol); node == nil {
					break
				} else if node.column >= 0 {
					builder.add(node.column, 1)
				}
			}
		}
		wild.count(document, builder.add)
		counts.Rows = append(counts.Rows, builder.finish())
	}
	return counts
}

// Where symbols are as few as tags or letters are, the nodes of a trie get tables, of so many cells in all.
const fewSymbols, tabledCells = 256, 1 << 22

// trie is the beginning of some entries.
type trie struct {
	column int32 // -1 where no entry ends
	// What follows is in a table by symbol, from Break on, or else in a map.
	table  []*trie
	others map[int32]*trie
}

func (t *trie) after(symbol int32) *trie {
	if t.table != nil {
		return t.table[symbol+1]
	} else if t.others == nil {
		return nil
	}
	return t.others[symbol]
}

// insert counts down the tables that are left.
func (t *trie) insert(ids map[string]int32, entry []string, column int32, tables *int) {
	symbols := len(t.table)
	for _, symbol := range entry {
		id, occurs := ids[symbol]
		if !occurs {
			return
		}
		if t.table == nil && *tables > 0 {
			t.table, *tables = make([]*trie, symbols), *tables-1
		} else if t.table == nil && t.others == nil {
			t.others = map[int32]*trie{}
		}
		next := cmp.Or(t.after(id), &trie{column: -1})
		if t.table != nil {
			t.table[id+1] = next
		} else {
			t.others[id] = next
		}
		t = next
	}
	t.column = column
}

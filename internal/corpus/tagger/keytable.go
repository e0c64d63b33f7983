package tagger

import "math"

// keyTable is a hash table in which keys rise, so that a search ends at the first that is not too small.
type keyTable struct {
	// A key lies at or after its home, one of the first homes cells.
	cells  []cell
	homes  uint64
	filled int // cells up to the last key
}

type cell struct{ key, value uint32 }

func newKeyTable(keys int) keyTable {
	// However the keys crowd, an empty cell follows the last.
	t := keyTable{cells: make([]cell, 4*keys+1), homes: uint64(3 * keys)}
	for i := range t.cells {
		t.cells[i].key = math.MaxUint32
	}
	return t
}

func (t *keyTable) home(key uint32) int { return int(uint64(key) * t.homes >> 32) }

// add stores a key that is above all before it.
func (t *keyTable) add(key, value uint32) {
	at := max(t.home(key), t.filled)
	t.cells[at], t.filled = cell{key, value}, at+1
}

// find returns a key's value, or 0. It seldom branches on what it reads, so the processor can wait for many cache misses at once.
func (t *keyTable) find(key uint32) uint32 {
	at := t.home(key)
	at += int((uint64(t.cells[at].key) - uint64(key)) >> 63)
	for t.cells[at].key < key {
		at++
	}
	return t.cells[at].value & uint32((uint64(t.cells[at].key^key)-1)>>32)
}

package ngram

import (
	"math/bits"

	"github.com/isogloss/isogloss/internal/stats/dense"
)

// slots numbers keys from 0 in the order that they are met. Tags and characters have few
// enough keys for an array. Words get an open table, which is several times as fast as a map.
type slots struct {
	array []int32 // holds the slot plus 1
	table []entry
	used  int32
}

type entry struct {
	key  int
	slot int32 // plus 1
}

func newSlots(keys int) *slots {
	const largestArray, firstTable = 1 << 23, 1 << 10
	if keys <= largestArray {
		return &slots{array: make([]int32, keys)}
	}
	return &slots{table: make([]entry, firstTable)}
}

// number writes the slots of some keys.
func (s *slots) number(keys []int, found []int32) {
	if s.table != nil {
		for _, key := range keys {
			dense.Prefetch(s.table[s.home(key):][:1])
		}
		for i, key := range keys {
			found[i] = s.fromTable(key)
		}
		return
	}
	for i, key := range keys {
		if s.array[key] == 0 {
			s.used++
			s.array[key] = s.used
		}
		found[i] = s.array[key] - 1
	}
}

func (s *slots) fromTable(key int) int32 {
	e := s.find(key)
	if e.slot != 0 {
		return e.slot - 1
	}
	s.used++
	if *e = (entry{key, s.used}); int(s.used) > len(s.table)/4*3 {
		old := s.table
		s.table = make([]entry, 2*len(old))
		for _, moved := range old {
			if moved.slot != 0 {
				*s.find(moved.key) = moved
			}
		}
	}
	return s.used - 1
}

func (s *slots) home(key int) uint64 {
	at, _ := bits.Mul64(uint64(key)*0x9e3779b97f4a7c15, uint64(len(s.table)))
	return at
}

// find returns a key's entry, or the empty one where it belongs.
func (s *slots) find(key int) *entry {
	at := s.home(key)
	for s.table[at].slot != 0 && s.table[at].key != key {
		at = (at + 1) & uint64(len(s.table)-1)
	}
	return &s.table[at]
}

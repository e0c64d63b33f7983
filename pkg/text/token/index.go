package token

import (
	"math/bits"
	"slices"
	"strings"
)

// Index numbers strings from 0, in the order in which it meets them. The zero value is empty.
type Index struct {
	// Strings holds the string of each number.
	Strings []string
	// keys holds the same, where the frequent strings lie together since they come early.
	keys []shortKey
	// short is an open table of numbers plus 1, which answers several times as fast as a map.
	short []int32
	long  map[string]int32
}

// shortKey holds a string's bytes, then zeros, and last its length plus one. A long string's is zero.
type shortKey struct{ head, tail uint64 }

const longestShort = 15

// ID returns a string's number, and gives it the next if it is new.
func (x *Index) ID(text string) int32 { return x.Within(text, 0, len(text)) }

// Within is ID of text[start:end]. It is quicker where the text goes on.
func (x *Index) Within(text string, start, end int) int32 {
	if end-start > longestShort {
		return x.longID(text[start:end])
	}
	if len(x.keys) >= len(x.short)/2 {
		x.grow()
	}
	key := keyOf(text[start:], end-start)
	slot := x.slot(key)
	if *slot == 0 {
		*slot = x.add(text[start:end], key) + 1
	}
	return *slot - 1
}

// Find returns a string's number, if it has one.
func (x *Index) Find(text string) (id int32, known bool) {
	if len(text) > longestShort || x.short == nil {
		id, known = x.long[text]
		return id, known
	}
	slot := *x.slot(keyOf(text, len(text)))
	return max(0, slot-1), slot != 0
}

func keyOf(text string, length int) shortKey {
	var head, tail uint64
	switch size := 8 * uint(length); { // a shift by 64 or more gives 0, so a mask then keeps all
	case len(text) >= 16:
		head, tail = eightBytes(text)&(1<<size-1), eightBytes(text[8:])&(1<<(max(size, 64)-64)-1)
	case length >= 8:
		head, tail = eightBytes(text), eightBytes(text[length-8:])>>(128-size)
	default:
		for i := length - 1; i >= 0; i-- {
			head = head<<8 | uint64(text[i])
		}
	}
	return shortKey{head, tail | uint64(length+1)<<56}
}

// slot returns a key's place, or the empty one where it belongs.
func (x *Index) slot(key shortKey) *int32 {
	high, low := bits.Mul64(key.head^0xa0761d6478bd642f, key.tail^0xe7037ed1a0b428db)
	for at := high ^ low; ; at++ {
		if slot := &x.short[at&uint64(len(x.short)-1)]; *slot == 0 || x.keys[*slot-1] == key {
			return slot
		}
	}
}

func (x *Index) grow() {
	x.short = make([]int32, 2<<bits.Len(uint(len(x.keys))))
	room := len(x.short)/2 - len(x.keys) // left to itself, append would copy them five times over
	x.Strings, x.keys = slices.Grow(x.Strings, room), slices.Grow(x.keys, room)
	for id, key := range x.keys {
		if key != (shortKey{}) {
			*x.slot(key) = int32(id + 1)
		}
	}
}

func (x *Index) longID(text string) int32 {
	id, known := x.long[text]
	if !known {
		if id = x.add(text, shortKey{}); x.long == nil {
			x.long = map[string]int32{}
		}
		x.long[x.Strings[id]] = id
	}
	return id
}

// add keeps a copy, which lies near the others and does not keep its sentence in memory.
func (x *Index) add(text string, key shortKey) int32 {
	x.Strings, x.keys = append(x.Strings, strings.Clone(text)), append(x.keys, key)
	return int32(len(x.keys) - 1)
}

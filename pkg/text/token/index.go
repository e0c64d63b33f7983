package token

import "strings"

// Index numbers strings from 0, in the order in which it meets them. The zero value is empty.
type Index struct {
	// Strings holds the string of each number.
	Strings []string
	ids     map[string]int32
	// recent answers for frequent short strings, several times as fast as the map.
	recent []recentString
}

// recentString holds a string's bytes and its length in two numbers.
type recentString struct {
	head, tail uint64
	id         int32
}

const (
	recentBits    = 14
	longestRecent = 15
	// A smaller index has no use for recent.
	fewStrings = 256
)

// ID returns a string's number, and gives it the next if it is new.
func (x *Index) ID(text string) int32 {
	if x.recent == nil || text == "" || len(text) > longestRecent {
		return x.lookUp(text)
	}
	head, tail := uint64(0), uint64(len(text))
	for i := range len(text) {
		head, tail = head<<8|tail>>56, tail<<8|uint64(text[i])
	}
	slot := &x.recent[(head*31+tail)*0x9e3779b97f4a7c15>>(64-recentBits)]
	if slot.head != head || slot.tail != tail {
		*slot = recentString{head, tail, x.lookUp(text)}
	}
	return slot.id
}

func (x *Index) lookUp(text string) int32 {
	id, known := x.ids[text]
	if known {
		return id
	}
	if x.ids == nil {
		x.ids = map[string]int32{}
	} else if len(x.ids) == fewStrings {
		x.recent = make([]recentString, 1<<recentBits)
	}
	// A copy lies near the others, and does not keep its sentence in memory.
	id, text = int32(len(x.Strings)), strings.Clone(text)
	x.ids[text], x.Strings = id, append(x.Strings, text)
	return id
}

// Find returns a string's number, if it has one.
func (x *Index) Find(text string) (id int32, known bool) {
	id, known = x.ids[text]
	return id, known
}

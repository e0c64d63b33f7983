package register

import (
	"bytes"
	"slices"
)

// wordMap is a map that turns most absent words away without hashing them.
type wordMap[T any] struct {
	values map[string]T
	// shapes has a bit set for the shape of each key.
	shapes [64]uint64
}

func shape(word []byte) uint {
	return (uint(word[0])*613 + uint(word[len(word)/2])*97 + uint(word[len(word)-1])*11 + uint(len(word))*1031) % (64 * 64)
}

func (m *wordMap[T]) set(word string, value T) {
	if m.values == nil {
		m.values = map[string]T{}
	}
	bit := shape([]byte(word))
	m.values[word] = value
	m.shapes[bit/64] |= 1 << (bit % 64)
}

func (m *wordMap[T]) get(word []byte) (value T) {
	if bit := shape(word); m.shapes[bit/64]&(1<<(bit%64)) == 0 {
		return value
	}
	return m.values[string(word)]
}

// wordSet holds folded words, and endings that a longer word may have.
type wordSet struct {
	words   wordMap[bool]
	endings [][]byte
}

func (s *wordSet) contains(word []byte) bool {
	return s.words.get(word) || slices.ContainsFunc(s.endings, func(ending []byte) bool {
		return len(word) > len(ending) && bytes.HasSuffix(word, ending)
	})
}

// endingTrie finds values by the endings of a word, reading it backward.
type endingTrie[T any] struct {
	values   []T
	bytes    []byte
	children []*endingTrie[T]
}

func (t *endingTrie[T]) add(ending string, value T) {
	for i := len(ending) - 1; i >= 0; i-- {
		if !slices.Contains(t.bytes, ending[i]) {
			t.bytes, t.children = append(t.bytes, ending[i]), append(t.children, &endingTrie[T]{})
		}
		t = t.children[slices.Index(t.bytes, ending[i])]
	}
	t.values = append(t.values, value)
}

func (t *endingTrie[T]) appendMatches(values []T, word []byte) []T {
	for i := len(word) - 1; i > 0; i-- {
		child := slices.Index(t.bytes, word[i])
		if child < 0 {
			break
		}
		t = t.children[child]
		values = append(values, t.values...)
	}
	return values
}

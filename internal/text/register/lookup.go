package register

import (
	"bytes"
	"slices"
)

// wordSet holds folded words, and endings that a longer word may have.
type wordSet struct {
	words   map[string]bool
	endings [][]byte
}

func (s *wordSet) contains(word []byte) bool {
	return s.words[string(word)] || slices.ContainsFunc(s.endings, func(ending []byte) bool {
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

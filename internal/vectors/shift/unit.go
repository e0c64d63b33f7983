package shift

import (
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/word2vec"
)

// Unit is the sentences of a document or group, which always move together.
type Unit [][]int32

// Size is the number of tokens.
func (u Unit) Size() int {
	size := 0
	for _, sentence := range u {
		size += len(sentence)
	}
	return size
}

// Join returns the text of some units, whose numbers stand for the given words.
func Join(words []string, units []Unit) word2vec.Text {
	return word2vec.Text{Words: words, Sentences: slices.Concat(units...)}
}

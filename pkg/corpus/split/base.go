// Package split decides what is trained on and what is tested.
//
// A Base holds a corpus's texts in units that must stay together: a group, or a text with
// its copies. Arrange gives the units their folds and only then cuts documents. From that
// Layout, Splits draws the balanced training and test parts of one comparison.
package split

import (
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Base is what all layouts of a corpus and its translations share.
type Base struct {
	texts   []text
	grouped bool
	// joined says which texts and groups were found to be copies.
	joined []string
	// tokens returns the length of each sentence of the original.
	tokens func() []int
}

type text struct {
	corpus.Text
	// sentences holds the numbers that corpus.Sentences gives the text's sentences.
	sentences []int32
	// first, unit and words are as corpus.Units gives them.
	first int
	unit  string
	words int
}

// NewBase takes a corpus and its aligned translations. Sizes are the original's.
func NewBase(original *corpus.Corpus, translations ...*corpus.Corpus) *Base {
	units := corpus.FindUnits(original, translations...)
	b := &Base{grouped: original.Grouped(), joined: units.Notes()}
	next := int32(0)
	for i, each := range original.Compared() {
		t := text{Text: each, first: units.First[i], unit: units.Of[i], words: units.Words[i], sentences: make([]int32, len(each.Sentences))}
		for j := range t.sentences {
			t.sentences[j], next = next, next+1
		}
		b.texts = append(b.texts, t)
	}
	b.tokens = sync.OnceValue(func() (lengths []int) {
		tokenizer := original.Tokenizer()
		for _, sentence := range original.Sentences() {
			lengths = append(lengths, tokenizer.Count(sentence))
		}
		return lengths
	})
	return b
}

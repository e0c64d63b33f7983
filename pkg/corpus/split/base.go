// Package split decides what is trained on and what is tested.
//
// A Base holds a corpus's texts in units that must stay together: a group, or a text with
// its copies. Arrange gives the units their folds and only then cuts documents. From that
// Layout, Splits draws the balanced training and test parts of one comparison.
package split

import (
	"slices"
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
	*corpus.Text
	// Label stands in for the text's own, so that it can be permuted.
	Label string
	// sentences holds the numbers that corpus.Sentences gives the text's sentences.
	sentences []int32
	// first, unit and words are as corpus.Units gives them, and start is the index of the unit's earliest text.
	first, start int
	unit         string
	words        int
}

// NewBase takes a corpus and its aligned translations. Sizes are the original's.
func NewBase(original *corpus.Corpus, translations ...*corpus.Corpus) *Base {
	units, texts := corpus.FindUnits(original, translations...), original.Compared()
	b := &Base{texts: make([]text, len(texts)), grouped: original.Grouped(), joined: units.Notes()}
	var numbers []int32
	for i := range texts {
		from := len(numbers)
		for range texts[i].Sentences {
			numbers = append(numbers, int32(len(numbers)))
		}
		b.texts[i] = text{&texts[i], texts[i].Label, slices.Clip(numbers[from:]), units.First[i], units.Start[i], units.Of[i], units.Words[i]}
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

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
	// deals keeps the folds of the units, for each design and seed.
	deals *sync.Map
	// numbers counts through the sentences. Documents hold stretches of it.
	numbers []int32
	// joined says which texts and groups were found to be copies.
	joined []string
	// tokens returns the length of each sentence of the original.
	tokens func() []int
}

type text struct {
	*corpus.Text
	// Label stands in for the text's own, so that it can be permuted.
	Label string
	unit  string
	// corpus.Sentences numbers the text's sentences from from up to to.
	from, to int32
	// These, like unit, are as corpus.Units gives them.
	first, start, words int32
}

// NewBase takes a corpus and its aligned translations. Sizes are the original's.
func NewBase(original *corpus.Corpus, translations ...*corpus.Corpus) *Base {
	units, texts := corpus.FindUnits(original, translations...), original.Compared()
	b := &Base{texts: make([]text, len(texts)), deals: &sync.Map{}, grouped: original.Grouped(), joined: units.Notes()}
	var from int32
	for i := range texts {
		to := from + int32(len(texts[i].Sentences))
		b.texts[i] = text{&texts[i], texts[i].Label, units.Of[i], from, to, int32(units.First[i]), int32(units.Start[i]), int32(units.Words[i])}
		from = to
	}
	b.numbers = make([]int32, from)
	for i := range b.numbers {
		b.numbers[i] = int32(i)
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

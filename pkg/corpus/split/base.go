// Package split decides what is trained on and what is tested.
//
// A Base holds a corpus's texts in units that must stay together: a group, or a text with
// its repeats. Arrange gives the units their folds and only then cuts documents. From that
// Layout, Splits draws the balanced training and test parts of one comparison.
package split

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Base is what all layouts of a corpus and its translations share.
type Base struct {
	texts   []text
	grouped bool
	// tokens returns the length of each sentence of the original.
	tokens func() []int
}

type text struct {
	corpus.Text
	// sentences holds the numbers that corpus.Sentences gives the text's sentences.
	sentences []int32
	// first is the index of the earliest text with the same words, in any translation.
	first int
	unit  string
}

// NewBase takes a corpus and its aligned translations. Sizes are the original's.
func NewBase(original *corpus.Corpus, translations ...*corpus.Corpus) *Base {
	b := &Base{grouped: original.Grouped()}
	next := int32(0)
	for i, each := range original.Compared() {
		t := text{Text: each, first: i, sentences: make([]int32, len(each.Sentences))}
		for j := range t.sentences {
			t.sentences[j], next = next, next+1
		}
		b.texts = append(b.texts, t)
	}
	for _, version := range append(translations, original) {
		b.findRepeats(version.Compared())
	}
	for i := range b.texts {
		t := &b.texts[i]
		t.first = b.earliest(i)
		t.unit = cmp.Or(t.Group, b.texts[t.first].ID)
	}
	b.tokens = sync.OnceValue(func() (lengths []int) {
		tokenizer := token.For(original.Language)
		for _, sentence := range original.Sentences() {
			lengths = append(lengths, tokenizer.Count(sentence))
		}
		return lengths
	})
	return b
}

// findRepeats links the texts whose words are the same. It compares openings first, which
// spares reading the rest of nearly every text.
func (b *Base) findRepeats(texts []corpus.Text) {
	const opening = 24
	byOpening := map[[sha256.Size]byte][]int{}
	for i, t := range texts {
		if sum, words := fingerprint(t, opening); words > 0 {
			byOpening[sum] = append(byOpening[sum], i)
		}
	}
	for _, alike := range byOpening {
		if len(alike) == 1 {
			continue
		}
		seen := map[[sha256.Size]byte]int{}
		for _, i := range alike {
			sum, _ := fingerprint(texts[i], -1)
			if j, met := seen[sum]; met {
				one, other := b.earliest(i), b.earliest(j)
				b.texts[max(one, other)].first = min(one, other)
			} else {
				seen[sum] = i
			}
		}
	}
}

// fingerprint hashes a text's folded words up to a limit, or all of them if it is negative.
func fingerprint(t corpus.Text, limit int) (sum [sha256.Size]byte, words int) {
	tokenizer := token.Tokenizer{Elides: true}
	var folded []byte
	for _, sentence := range t.Sentences {
		for start, end := range tokenizer.Spans(sentence) {
			if words == limit {
				return sha256.Sum256(folded), words
			}
			folded, words = append(append(folded, tokenizer.Fold(sentence[start:end])...), ' '), words+1
		}
	}
	return sha256.Sum256(folded), words
}

func (b *Base) earliest(i int) int {
	for b.texts[i].first != i {
		i = b.texts[i].first
	}
	return i
}

// some lists the first of many names.
func some(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

package concordance

import (
	"iter"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Disputed stands for the class of the disputed texts.
const Disputed = "(disputed)"

// Notation says how the items of a Reader's passages are written and joined.
type Notation struct {
	// Key tells the kinds of item apart, and Noun is what readers call them.
	Key, Noun string
	// Spacer stands between the items in an n-gram's name.
	Spacer string
	// Literal means that a star is an item like any other.
	Literal              bool
	Unaccented, KeepCase bool
	// Continuous means that n-grams run from one passage of a text into the next.
	Continuous bool
	// Padded means that the reader is one that [Padded] returned.
	Padded bool
}

// Padded reads each sentence on its own, with some items at both its ends.
func Padded(read Reader, joint []string) Reader {
	return func(text corpus.Text, first int) iter.Seq[Passage] {
		return func(yield func(Passage) bool) {
			for i := range text.Sentences {
				for p := range read(Excerpt(text, i, i+1), first+i) {
					if len(p.Items) == 0 {
						continue
					}
					starts, ends := make([][2]int, len(joint)), slices.Repeat([][2]int{{len(p.Text), len(p.Text)}}, len(joint))
					if !yield(Passage{p.Text, slices.Concat(joint, p.Items, joint), slices.Concat(starts, p.Spans, ends)}) {
						return
					}
				}
			}
		}
	}
}

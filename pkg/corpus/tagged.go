package corpus

import (
	"iter"
	"strings"
	"unicode"
)

// Tagged is a sentence's tokens with their annotations. Those after Entities are nil where nothing gave them.
type Tagged struct {
	Tokens []string
	UPOS   []string
	// Entities holds a type such as ORG, or "" outside entities.
	Entities []string
	Lemmas   []string
	// Morphology holds features as CoNLL-U writes them, such as Case=Dat|Number=Plur, or "".
	Morphology []string
	// Heads numbers each token's head from 1. The root has 0, and a token without a known head -1.
	Heads     []int32
	Relations []string
}

// Spans yields the number of each token that is found in a sentence, with its first byte and its end.
// A token that is not written as such, like the de of French du, is passed over.
func (t *Tagged) Spans(sentence string) iter.Seq2[int, [2]int] {
	return func(yield func(int, [2]int) bool) {
		end, lost := 0, false
		for i, form := range t.Tokens {
			rest := strings.TrimLeftFunc(sentence[end:], unicode.IsSpace)
			skipped := 0
			if !strings.HasPrefix(rest, form) {
				skipped = startOfWord(rest, form, lost)
			}
			if lost = skipped < 0; lost {
				continue
			}
			end = len(sentence) - len(rest) + skipped + len(form)
			if !yield(i, [2]int{end - len(form), end}) {
				return
			}
		}
	}
}

// startOfWord finds a form in the next word, or after a token was lost at the start of the one after it. Else it returns -1.
func startOfWord(rest, form string, lost bool) int {
	word, after, _ := strings.Cut(rest, " ")
	if lost && strings.HasPrefix(after, form) {
		return len(word) + 1
	}
	return strings.Index(word, form)
}

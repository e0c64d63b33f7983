package proceedings

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/text/bitext"
)

// pairedTurn is a speech with what both languages' tags say of it.
type pairedTurn struct {
	// ID has a suffix where a sitting uses a number again.
	ID string
	// Sides are the speech in the first and in the second language.
	Sides [2]turn
	// Whole is false where one of the sides lacks the speech.
	Whole bool
}

// merge pairs the speeches of one sitting in two languages by their numbers.
func merge(first, second []turn) []pairedTurn {
	var merged []pairedTurn
	index := map[string]int{}
	for side, speeches := range [][]turn{first, second} {
		uses := map[string]int{}
		for _, speech := range speeches {
			id := speech.ID
			if uses[speech.ID]++; uses[speech.ID] > 1 {
				id += "-" + strconv.Itoa(uses[speech.ID])
			}
			i, both := index[id]
			if !both {
				i, merged = len(merged), append(merged, pairedTurn{ID: id})
				index[id] = i
			}
			merged[i].Sides[side], merged[i].Whole = speech, both
		}
	}
	return merged
}

// Language returns the language first spoken, which mostly only the translation
// names. It is "" where neither side does, and false where they disagree.
func (p *pairedTurn) Language() (language string, agreed bool) {
	a, b := p.Sides[0].Language, p.Sides[1].Language
	return cmp.Or(a, b), a == "" || b == "" || a == b
}

// Align pairs the sentences, paragraph by paragraph where both sides have as many.
func (p *pairedTurn) Align() []bitext.Pair {
	first, second := p.Sides[0].Paragraphs, p.Sides[1].Paragraphs
	if len(first) != len(second) {
		return bitext.Align(slices.Concat(first...), slices.Concat(second...))
	}
	var pairs []bitext.Pair
	for i := range first {
		pairs = append(pairs, bitext.Align(first[i], second[i])...)
	}
	return pairs
}

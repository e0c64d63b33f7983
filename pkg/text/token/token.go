// Package token finds the words of a text and folds them for counting.
//
// A reader first gives a text one typography with [Normalise]. A [Tokenizer], from [For]
// or from the corpus, then finds its words and folds them, and an [Index] numbers them.
package token

import (
	"iter"

	"github.com/isogloss/isogloss/internal/text/lang"
)

// Settings are what a user may say of her corpus's words.
type Settings struct {
	// KeepCase keeps capitals apart from small letters.
	KeepCase bool
	// AtSpaces takes all that stands between two spaces for a word, punctuation too.
	AtSpaces bool
}

// Tokenizer is one way of finding and folding words. The zero value takes Unicode
// words in any script (UAX #29) and keeps their marks. In a script without spaces, such
// as Chinese or Thai, a word runs to the next space or punctuation mark. A web or e-mail
// address is one word.
type Tokenizer struct {
	Settings
	// Unaccented takes runs of letters, digits and "_" instead and strips their
	// accents, as the dialect paper's scripts do.
	Unaccented bool
	// Elides splits words at apostrophes, so that l'emploi and l' emploi agree.
	Elides bool
	// Dotless makes I the capital of ı, as in Turkish.
	Dotless bool
}

// For returns the default tokenizer of a language.
func For(language string) Tokenizer { return Settings{}.For(language) }

// For returns a language's tokenizer with these settings.
func (s Settings) For(language string) Tokenizer {
	t := Tokenizer{Settings: s}
	switch lang.Base(language) {
	case "fr", "it", "ca", "el", "grc":
		t.Elides = true
	case "tr", "az", "crh", "gag":
		t.Dotless = true
	}
	return t
}

// Words returns the folded words of a text.
func (t Tokenizer) Words(text string) []string {
	var folded []string
	for start, end := range t.Spans(text) {
		folded = append(folded, t.Fold(text[start:end]))
	}
	return folded
}

// Count returns the number of words in a text.
func (t Tokenizer) Count(text string) int {
	count := 0
	for range t.Spans(text) {
		count++
	}
	return count
}

// Spans yields the start and end, in bytes, of each word as it is written.
func (t Tokenizer) Spans(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		switch {
		case t.Unaccented:
			runs(text, isWordRune, yield)
		case t.AtSpaces:
			runs(text, func(r rune) bool { return !isBlank(r) && r != border }, yield)
		case mayHoldAddress(text):
			t.spansAroundAddresses(text, yield)
		default:
			t.spans(text, yield)
		}
	}
}

// Numbering returns a function that gives a word of a text the number of its folded form in an
// index. It folds each spelling once.
func (t Tokenizer) Numbering(index *Index) func(text string, start, end int) int32 {
	var written Index
	var folded []int32
	return func(text string, start, end int) int32 {
		at := written.Within(text, start, end)
		if int(at) == len(folded) {
			folded = append(folded, index.ID(t.Fold(text[start:end])))
		}
		return folded[at]
	}
}

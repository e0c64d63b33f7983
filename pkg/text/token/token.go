// Package token finds the words of a text and folds them for counting.
package token

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/pkg/text/lang"
)

// Tokenizer is one way of finding and folding words. The zero value takes Unicode
// words in any script (UAX #29) and keeps their marks.
type Tokenizer struct {
	// Unaccented takes runs of letters, digits and "_" instead and strips their
	// accents, as the dialect paper's scripts do.
	Unaccented bool
	// Elides splits words at apostrophes, so that l'emploi and l' emploi agree.
	Elides bool
}

// For returns the default tokenizer of a language.
func For(language string) Tokenizer {
	base := lang.Base(language)
	return Tokenizer{Elides: base == "fr" || base == "it" || base == "ca"}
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
		if t.Unaccented {
			runs(text, 0, isWordRune, yield)
			return
		}
		for segments := words.FromString(text); segments.Next(); {
			word := segments.Value()
			if word != " " && strings.ContainsFunc(word, isAlphanumeric) && !runs(word, segments.Start(), t.joins, yield) {
				return
			}
		}
	}
}

// joins reports whether a rune stays inside a Unicode word. UAX #29 would keep the
// narrow space before French punctuation, and the underscores that mark italics.
func (t Tokenizer) joins(r rune) bool {
	return r != '\u202f' && r != '_' && (!t.Elides || !isApostrophe(r))
}

// runs yields the stretches of runes that are inside, and reports whether to go on.
func runs(text string, offset int, inside func(rune) bool, yield func(start, end int) bool) bool {
	start := -1
	for i, r := range text {
		switch in := inside(r); {
		case in && start < 0:
			start = i
		case !in && start >= 0:
			if !yield(offset+start, offset+i) {
				return false
			}
			start = -1
		}
	}
	return start < 0 || yield(offset+start, offset+len(text))
}

// Fold lower-cases text and gives the spellings of one character one form.
func (t Tokenizer) Fold(text string) string {
	if t.Unaccented {
		return strings.Map(dropMark, norm.NFKD.String(strings.ToLower(text)))
	}
	return finalSigmas(norm.NFC.String(strings.Map(foldRune, norm.NFKC.String(text))))
}

// finalSigmas spells the sigma that ends a Greek word as ς, which lower-casing does not.
func finalSigmas(text string) string {
	if !strings.Contains(text, "σ") {
		return text
	}
	runes := []rune(text)
	for i := 1; i < len(runes); i++ {
		if runes[i] == 'σ' && unicode.IsLetter(runes[i-1]) && (i+1 == len(runes) || !unicode.IsLetter(runes[i+1])) {
			runes[i] = 'ς'
		}
	}
	return string(runes)
}

func foldRune(r rune) rune {
	switch {
	case isApostrophe(r):
		return '\''
	case r == 'ς':
		return 'σ'
	case r == '\u00ad' || r == '\ufeff' || r == '\u2060' || r == '\u200e' || r == '\u200f':
		return -1 // invisible, and no part of the spelling
	}
	return unicode.ToLower(r)
}

func dropMark(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '_'
	}
	return isAlphanumeric(r) || unicode.Is(unicode.Mn, r)
}

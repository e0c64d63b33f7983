package mtscore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// tokenizerOf returns the tokeniser that a language without spaces needs, or "".
// Japanese gets characters, since sacreBLEU's choice needs MeCab and its dictionary.
func tokenizerOf(language string) Tokenizer {
	switch lang.Base(language) {
	case "zh", "cmn", "yue", "wuu", "lzh":
		return tokensZh
	case "ja", "th", "lo", "km", "my", "bo", "dz", "shn":
		return tokensChar
	}
	return ""
}

// spacing is what a tokeniser makes of the letters of scripts without spaces.
type spacing struct {
	letters, unspaced, han int
	// joined and parted count neighbouring letters of such scripts.
	joined, parted int
}

func spacingOf(tokenizer Tokenizer, segments []string) (s spacing) {
	const firstUnspaced = '\u0800'
	isUnspaced := func(r rune) bool { return r >= firstUnspaced && (token.Unspaced(r) || unicode.Is(unicode.Tibetan, r)) }
	if !slices.ContainsFunc(segments, func(segment string) bool { return strings.ContainsFunc(segment, isUnspaced) }) {
		return s
	}
	for _, segment := range segments {
		after := false
		for word := range tokenizer.words(segment) {
			for at, r := range word {
				if unicode.IsMark(r) {
					continue
				}
				letter := unicode.IsLetter(r)
				unspaced := letter && isUnspaced(r)
				s.letters, s.unspaced, s.han = s.letters+one(letter), s.unspaced+one(unspaced), s.han+one(unspaced && unicode.Is(unicode.Han, r))
				s.joined, s.parted = s.joined+one(after && unspaced && at > 0), s.parted+one(after && unspaced && at == 0)
				after = unspaced
			}
		}
	}
	return s
}

func one(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// mostly reports whether such scripts carry the text. A letter of theirs says as much as several Latin ones.
func (s spacing) mostly() bool { return 3*s.unspaced > s.letters }

// uncut reports whether the tokens are clauses. Words run to 2 letters in Chinese and 4 in Thai.
func (s spacing) uncut() bool {
	const longestWords = 8
	return s.mostly() && s.joined > longestWords*s.parted
}

// fitting returns the tokeniser that cuts such text.
func (s spacing) fitting() Tokenizer {
	if 10*s.han >= 9*s.unspaced {
		return tokensZh
	}
	return tokensChar
}

// tokenizer returns the one that is named, or the language's, or else one that fits the
// first reference. It refuses one that would leave whole clauses as tokens.
func (t TestSet) tokenizer(reference, translations []string) (Tokenizer, error) {
	chosen := cmp.Or(t.Tokenizer, tokenizerOf(t.Language), tokens13a)
	s := spacingOf(chosen, reference)
	if t.Tokenizer == "" && s.uncut() {
		return s.fitting(), nil
	}
	if s.uncut() || s.mostly() && spacingOf(chosen, translations).uncut() {
		return "", fmt.Errorf("the translation or its reference has no spaces between words, so BLEU on %s tokens would mean nothing; "+
			"use --tokenize %s, or in a spec `tokenize: %[2]s`", chosen, s.fitting())
	}
	return chosen, nil
}

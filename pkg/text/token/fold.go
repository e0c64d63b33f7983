package token

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold lower-cases text, unless the case is kept, and gives the spellings of one character one form.
func (t Tokenizer) Fold(text string) string {
	switch {
	case isASCII(text):
		return t.lower(text)
	case t.Unaccented:
		// ™ decomposes into capitals, and İ lower-cases into a mark.
		return strings.Map(dropMark, t.lower(norm.NFKD.String(t.lower(text))))
	}
	text = t.lower(strings.Map(foldRune, norm.NFKC.String(text)))
	if !t.KeepCase {
		text = finalSigmas(strings.ReplaceAll(text, "ς", "σ"))
	}
	return norm.NFC.String(text)
}

func (t Tokenizer) lower(text string) string {
	switch {
	case t.KeepCase:
		return text
	case t.Dotless:
		return strings.ToLowerSpecial(unicode.TurkishCase, text)
	}
	return strings.ToLower(text)
}

func isASCII(text string) bool {
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= eightBytes(text)
	}
	for i := range len(text) {
		all |= uint64(text[i])
	}
	return all&0x8080808080808080 == 0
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
	switch r {
	case '’', '‘', 'ʼ':
		return '\''
	case softHyphen, border, joiner, '\ufeff', '\u200e', '\u200f', '\ufe0e', '\ufe0f':
		return -1 // invisible, and no part of the spelling
	}
	return r
}

func dropMark(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' }

package mtscore

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tokenizer names a way to cut segments for BLEU. Each is sacreBLEU's of the same name.
type Tokenizer string

const (
	// Tokens13a sets ASCII punctuation apart, as NIST's mteval-v13a does.
	Tokens13a Tokenizer = "13a"
	// tokensIntl sets all of Unicode's punctuation and symbols apart.
	tokensIntl Tokenizer = "intl"
	// tokensZh makes a token of each Chinese character, and cuts the rest much as 13a does.
	tokensZh Tokenizer = "zh"
	// tokensChar makes a token of every character.
	tokensChar Tokenizer = "char"
	// tokensNone cuts at spaces only.
	tokensNone Tokenizer = "none"
)

// TokenizerNames lists the tokenisers.
func TokenizerNames() []string { return []string{"13a", "intl", "zh", "char", "none"} }

// ParseTokenizer reads a tokeniser's name. The empty one leaves the choice to [TestSet].
func ParseTokenizer(name string) (Tokenizer, error) {
	if name = strings.ToLower(name); name != "" && !slices.Contains(TokenizerNames(), name) {
		return "", fmt.Errorf("there is no tokeniser %q; use one of %s, or none on text that you have cut into words yourself",
			name, strings.Join(TokenizerNames()[:4], ", "))
	}
	return Tokenizer(name), nil
}

// cutter holds a tokeniser's buffers. Each result is valid until the next call.
type cutter struct {
	Tokenizer
	text, spare []byte
}

func (c *cutter) words(segment string) iter.Seq[[]byte] {
	segment = strings.TrimRightFunc(segment, isSpace)
	switch c.Tokenizer {
	case tokensNone:
		c.text = append(c.text[:0], segment...)
	case tokensChar:
		c.text = padEach(c.text[:0], []byte(segment), func(rune) bool { return true })
	case tokensIntl:
		c.text = padPairs(c.text[:0], []byte(segment), isNoNumber, unicode.IsPunct, false)
		c.spare = padPairs(c.spare[:0], c.text, unicode.IsPunct, isNoNumber, true)
		c.text = padEach(c.text[:0], c.spare, unicode.IsSymbol)
	case tokensZh:
		c.spare = padEach(c.spare[:0], []byte(strings.TrimLeftFunc(segment, isSpace)), isCutByZh)
		c.text = padSymbols(c.text[:0], string(c.spare))
		c.padStops()
	default:
		c.text = append(padSymbols(append(c.text[:0], ' '), unescape(segment)), ' ')
		c.padStops()
	}
	return bytes.FieldsFuncSeq(c.text, isSpace)
}

func isNoNumber(r rune) bool { return !unicode.IsNumber(r) }

func padEach(out, text []byte, apart func(rune) bool) []byte {
	for _, r := range string(text) {
		if apart(r) {
			out = append(utf8.AppendRune(append(out, ' '), r), ' ')
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// padPairs sets apart the first or the second character of each pair that fits. As in a
// regular expression's substitution, pairs do not overlap.
func padPairs(out, text []byte, first, second func(rune) bool, padFirst bool) []byte {
	for len(text) > 0 {
		a, size := utf8.DecodeRune(text)
		b, next := utf8.DecodeRune(text[size:])
		switch {
		case next == 0 || !first(a) || !second(b):
			out, next = append(out, text[:size]...), 0
		case padFirst:
			out = utf8.AppendRune(append(utf8.AppendRune(append(out, ' '), a), ' '), b)
		default:
			out = append(utf8.AppendRune(append(utf8.AppendRune(out, a), ' '), b), ' ')
		}
		text = text[size+next:]
	}
	return out
}

// zhRanges are what sacreBLEU cuts in effect. The first is an accident: it writes two
// ranges beyond U+FFFF with four-digit escapes, and so cuts dashes, quotes and arrows instead.
var zhRanges = [][2]rune{
	{0x2001, 0x2A6D}, {0x2E80, 0x2FDF}, {0x2FF0, 0x303F}, {0x3100, 0x312F}, {0x31A0, 0x31EF}, {0x3200, 0x4DB5}, {0x4E00, 0x9FBB},
	{0xF900, 0xFA2D}, {0xFA30, 0xFA6A}, {0xFA70, 0xFAD9}, {0xFE10, 0xFE1F}, {0xFE30, 0xFE4F}, {0xFF00, 0xFFEF},
}

func isCutByZh(r rune) bool {
	return r >= zhRanges[0][0] && slices.ContainsFunc(zhRanges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

package token

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Punctuation yields the start and end, in bytes, of each punctuation mark. An ellipsis is one.
func Punctuation(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		end := 0
		for start, r := range text {
			if start < end || r < utf8.RuneSelf && isASCIILetter(byte(r)) || !unicode.IsPunct(r) {
				continue
			}
			if end = start + utf8.RuneLen(r); strings.HasPrefix(text[start:], "...") {
				end = len(text) - len(strings.TrimLeft(text[start:], "."))
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

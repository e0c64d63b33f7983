package tagger

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// markLength returns the length of the first character, or of the run of stops or hyphens there.
func markLength(text string) int {
	if text[0] == '.' || text[0] == '-' {
		return len(text) - len(strings.TrimLeft(text, text[:1]))
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// openingMark returns the length of the punctuation token that starts a chunk, or 0.
func openingMark(chunk string) int {
	mark, size := first(chunk), markLength(chunk)
	isSignOrPoint := size == 1 && strings.ContainsRune("+-.", mark) && unicode.IsDigit(first(chunk[1:]))
	if !isMark(mark) || isSignOrPoint || mark == '@' {
		return 0
	}
	return size
}

// closingMark returns the length of the punctuation token that ends a chunk, or 0.
func closingMark(chunk string) int {
	mark, size := utf8.DecodeLastRuneInString(chunk)
	if mark == '.' || mark == '-' {
		size = len(chunk) - len(strings.TrimRight(chunk, string(mark)))
	}
	if !isMark(mark) || mark == '-' && size == 1 {
		return 0
	}
	return size
}

// separates reports whether a mark between two characters is a token of its own.
func separates(before rune, mark string, after rune, hyphens bool) bool {
	switch mark {
	case "-":
		return unicode.IsDigit(before) && unicode.IsDigit(after) || hyphens && isLetter(after)
	case ".":
		return unicode.IsLower(before) && unicode.IsUpper(after)
	case ",", ":", "/":
		return !unicode.IsDigit(after)
	case "'", "’", "&", "_", "·", "+":
		return false
	}
	return isMark(first(mark))
}

// isInitials matches "J." and "p.m.".
func isInitials(chunk string) bool {
	letters := 0
	for chunk != "" {
		letter, size := utf8.DecodeRuneInString(chunk)
		if !unicode.IsLetter(letter) || !strings.HasPrefix(chunk[size:], ".") || letters > longestException {
			return false
		}
		if chunk = chunk[size+1:]; chunk == "" && letters == 0 {
			return unicode.IsUpper(letter)
		}
		letters++
	}
	return true
}

func isAddress(chunk string) bool {
	return strings.Contains(chunk, "://") || strings.HasPrefix(chunk, "www.") || strings.Contains(chunk, "@")
}

func isASCIIWord(chunk string) bool {
	for _, b := range []byte(chunk) {
		if b|0x20-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}

func isMark(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

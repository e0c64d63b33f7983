package register

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const softHyphen = '\u00ad'

// Composed returns text in NFC, quickly where it has no character from U+0300 on.
func Composed(text string) string {
	const firstByteOfMarks = 0xCC
	for i := range len(text) {
		if text[i] >= firstByteOfMarks {
			return norm.NFC.String(text)
		}
	}
	return text
}

func isASCIILetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r)) || '0' <= r && r <= '9'
	}
	return !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == 'ʼ' || r == '´' }

func isHyphen(r rune) bool { return r == '-' || r == '‐' || r == '‑' }

func startsWithWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isWordRune(r)
}

func endsInWord(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return isWordRune(r)
}

// isElision tells the apostrophe of "t'aime" and tokenised "t' aime" from a closing
// quotation mark, by the text after it.
func isElision(after string) bool {
	if rest, spaced := strings.CutPrefix(after, " "); spaced {
		r, _ := utf8.DecodeRuneInString(rest)
		return strings.ContainsRune("aàâeéèêhiîoôuy", r)
	}
	return startsWithWord(after)
}

func opensSentence(punctuation string, alreadyOpening bool) bool {
	switch punctuation {
	case ".", "!", "?", ":", "¿", "¡", "|":
		return true
	case "—", ")":
		return alreadyOpening
	}
	return false
}

// opensLineOrQuotation judges a stretch that gave no token.
func opensLineOrQuotation(text string, start, end int) bool {
	switch text[start:end] {
	case "\n", "„", "•":
		return true
	case `"`, "“", "«", "»", "‚", "'", "‘", "(":
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[end:min(end+8, len(text))], "\u00a0\u202f"))
		return unicode.IsUpper(next)
	}
	return false
}

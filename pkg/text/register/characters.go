package register

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	softHyphen = '\u00ad'
	// longestMarkup bounds the search for the end of a tag or placeholder.
	longestMarkup = 300
)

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

// markupAt measures a tag, placeholder or address at the start of the text.
func markupAt(text string) (size int, isTag bool) {
	switch text[0] {
	case '<':
		if startsWithWord(strings.TrimPrefix(text[1:], "/")) {
			return through(text, ">"), true
		}
	case '{':
		// Braces around several words hold a message, as in ICU's plurals.
		size = through(text, "}")
		if !strings.ContainsAny(strings.Trim(text[:size], "{} "), " {") {
			return size, false
		}
	case '%':
		if size = 2; strings.HasPrefix(text, "%(") {
			size = through(text, ")") + 1
		}
		if size > 1 && size <= len(text) && strings.IndexByte("sdif@", text[size-1]) >= 0 {
			return size, false
		}
	case 'h', 'w':
		if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "www.") {
			return addressLength(text), false
		}
	}
	return 0, false
}

func through(text, closing string) int {
	return strings.Index(text[:min(len(text), longestMarkup)], closing) + 1
}

func addressLength(text string) int {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".,;:!?"))
}

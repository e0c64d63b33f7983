package mtscore

import (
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
	// tokens13a sets ASCII punctuation apart, as NIST's mteval-v13a does.
	tokens13a Tokenizer = "13a"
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

func (t Tokenizer) words(segment string) iter.Seq[string] {
	segment = strings.TrimRightFunc(segment, isSpace)
	switch t {
	case tokensNone:
	case tokensChar:
		segment = padEach(segment, func(rune) bool { return true })
	case tokensIntl:
		segment = padEach(padMarks(segment, unicode.IsPunct, unicode.IsNumber), unicode.IsSymbol)
	case tokensZh:
		segment = pad13a(padEach(strings.TrimLeftFunc(segment, isSpace), isCutByZh))
	default:
		segment = pad13a(" " + unescape(segment) + " ")
	}
	return strings.FieldsFuncSeq(segment, isSpace)
}

func unescape(segment string) string {
	if !strings.ContainsAny(segment, "<\n&") {
		return segment
	}
	// One after the other, so that "&amp;lt;" ends as "<".
	for _, pair := range [][2]string{{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}} {
		segment = strings.ReplaceAll(segment, pair[0], pair[1])
	}
	return segment
}

func pad13a(text string) string {
	text = padMarks(padEach(text, isSymbol), isStop, isDigit)
	return padPairs(text, func(a, b rune) bool { return b == '-' && isDigit(a) }, "", " ")
}

// padMarks sets apart the marks that have no digit before them, and then those that have none after.
func padMarks(text string, isMark, isDigit func(rune) bool) string {
	text = padPairs(text, func(a, b rune) bool { return isMark(b) && !isDigit(a) }, "", " ")
	return padPairs(text, func(a, b rune) bool { return isMark(a) && !isDigit(b) }, " ", "")
}

func padEach(text string, apart func(rune) bool) string {
	out := make([]byte, 0, 2*len(text))
	for _, r := range text {
		if apart(r) {
			out = append(utf8.AppendRune(append(out, ' '), r), ' ')
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}

// padPairs parts each pair of characters that fits, and puts something before and after it. As in a
// regular expression's substitution, pairs do not overlap, which matters in runs such as "a..1".
func padPairs(text string, fits func(a, b rune) bool, before, after string) string {
	var out strings.Builder
	written, start, last := 0, -1, rune(0)
	for at, r := range text {
		if start >= written && fits(last, r) {
			_, size := utf8.DecodeRuneInString(text[at:])
			out.WriteString(text[written:start] + before + string(last) + " " + string(r) + after)
			written = at + size
		}
		start, last = at, r
	}
	return out.String() + text[written:]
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

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func isStop(c rune) bool { return c == '.' || c == ',' }

func isSymbol(c rune) bool {
	return '!' <= c && c <= '&' || '(' <= c && c <= '+' || c == '/' || ':' <= c && c <= '@' ||
		'[' <= c && c <= '`' || '{' <= c && c <= '~'
}

// isSpace is Python's, which counts the four ASCII separators too.
func isSpace(r rune) bool {
	if '!' <= r && r <= '~' {
		return false
	}
	return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f'
}

package mtscore

import (
	"strings"
	"unicode"
)

// padStops follows mteval-v13a, a chain of substitutions each of which consumes two
// characters at a time. The passes here do the same, which matters in runs such as "a..1".
func (c *cutter) padStops() {
	c.spare = padStopsAfterText(c.spare[:0], c.text)
	c.text = padStopsBeforeText(c.text[:0], c.spare)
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

// padSymbols sets apart ASCII symbols, and a dash that follows a digit.
func padSymbols(out []byte, segment string) []byte {
	for i := range len(segment) {
		if c := segment[i]; isSymbol(c) || c == '-' && i > 0 && isDigit(segment[i-1]) {
			out = append(out, ' ', c, ' ')
		} else {
			out = append(out, c)
		}
	}
	return out
}

func padStopsAfterText(out, text []byte) []byte {
	for i := 0; i < len(text); i++ {
		out = append(out, text[i])
		if i+1 < len(text) && isStop(text[i+1]) && !isDigit(text[i]) {
			i++
			out = append(out, ' ', text[i], ' ')
		}
	}
	return out
}

func padStopsBeforeText(out, text []byte) []byte {
	for i := 0; i < len(text); i++ {
		if isStop(text[i]) && i+1 < len(text) && !isDigit(text[i+1]) {
			out = append(out, ' ', text[i], ' ')
			i++
		}
		out = append(out, text[i])
	}
	return out
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isStop(c byte) bool { return c == '.' || c == ',' }

func isSymbol(c byte) bool {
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

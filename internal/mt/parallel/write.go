package parallel

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// WriteTSV writes a pair as translation services take it: two columns and no quoting.
func WriteTSV(w io.Writer, pair Pair) error {
	_, err := fmt.Fprintf(w, "%s\t%s\n", OneLine(pair.Source), OneLine(pair.Target))
	return err
}

// OneLine trims a segment and turns each run of spaces, tabs and line breaks into a space.
func OneLine(segment string) string {
	segment = strings.TrimSpace(segment)
	if isOneLine(segment) {
		return segment
	}
	return strings.Join(strings.FieldsFunc(segment, func(r rune) bool { return r == ' ' || breaksLine(r) }), " ")
}

// isOneLine takes a trimmed segment. It decodes only the characters that can be breaks.
func isOneLine(segment string) bool {
	for i := range len(segment) {
		switch c := segment[i]; {
		case c > ' ' && c < utf8.RuneSelf:
		case c < ' ', c == ' ' && segment[i+1] == ' ':
			return false
		case c == 0xC2 || c == 0xE2:
			if r, _ := utf8.DecodeRuneInString(segment[i:]); breaksLine(r) {
				return false
			}
		}
	}
	return true
}

func breaksLine(r rune) bool { return r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' }

// Package plain makes text fit to stand in a cell or on a terminal.
package plain

import (
	"strings"
	"unicode"
)

// OneLine blanks line breaks and the control characters that a terminal would obey.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

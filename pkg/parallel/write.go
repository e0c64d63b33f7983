package parallel

import (
	"fmt"
	"io"
	"strings"
)

// WriteTSV writes a pair as translation services take it: two columns and no quoting.
func WriteTSV(w io.Writer, pair Pair) error {
	_, err := fmt.Fprintf(w, "%s\t%s\n", OneLine(pair.Source), OneLine(pair.Target))
	return err
}

// OneLine trims a segment and turns each run of spaces, tabs and line breaks into a space.
func OneLine(segment string) string {
	segment = strings.TrimSpace(segment)
	if !strings.Contains(segment, "  ") && !strings.ContainsFunc(segment, breaksLine) {
		return segment
	}
	return strings.Join(strings.FieldsFunc(segment, func(r rune) bool { return r == ' ' || breaksLine(r) }), " ")
}

func breaksLine(r rune) bool { return r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' }

package mtscore

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/lists"
)

// SplitReferences reads a file that has several references on each line, between tabs,
// as sacreBLEU's --num-refs does. A count of 0 takes it from the file: it has several
// where all its lines have as many tabs, and the translation has lines without.
func SplitReferences(segments, translations []string, count int) ([][]string, error) {
	if count == 0 {
		if count = tabbedColumns(segments); tabbedColumns(translations) > 1 {
			count = 1
		}
	}
	if count <= 1 {
		return [][]string{segments}, nil
	}
	var references [][]string
	for i, segment := range segments {
		columns := strings.Split(segment, "\t")
		if len(columns) != count && segment != "" {
			return nil, fmt.Errorf("line %d has %d references between tabs, not %d", i+1, len(columns), count)
		}
		for c, column := range columns {
			if c == len(references) {
				references = append(references, make([]string, len(segments)))
			}
			references[c][i] = column
		}
	}
	return references, nil
}

// tabbedColumns returns how many columns all lines that are not empty have, or 1. Tabs
// that only indent or trail the text make none.
func tabbedColumns(segments []string) int {
	columns, filled := 0, false
	for _, segment := range segments {
		if n := strings.Count(segment, "\t") + 1; segment != "" {
			if columns > 0 && n != columns {
				return 1
			}
			columns, filled = n, filled || strings.Contains(strings.TrimSpace(segment), "\t")
		}
	}
	if !filled {
		return 1
	}
	return columns
}

// composed returns a text that was saved decomposed (NFD) in the usual form. Any other
// text stays as it is, so that its scores are sacreBLEU's.
func composed(segments []string) []string {
	differsFrom := func(form norm.Form) bool {
		return slices.ContainsFunc(segments, func(segment string) bool { return !form.IsNormalString(segment) })
	}
	if differsFrom(norm.NFD) || !differsFrom(norm.NFC) {
		return segments
	}
	return lists.Map(segments, norm.NFC.String)
}

package table

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/table/plain"
)

// Print writes the table in a format.
func (t *Table) Print(out io.Writer, format Format) error {
	var widths []int
	if format == "text" {
		widths = t.widths()
	}
	stream := NewStream(out, format, t.Columns, widths)
	for _, row := range t.Rows {
		if err := stream.Add(row...); err != nil {
			return err
		}
	}
	return stream.Close()
}

func (t *Table) widths() []int {
	widths := make([]int, len(t.Columns))
	for _, record := range t.records(plain.OneLine) {
		for i, text := range record {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	return widths
}

func (t *Table) printed(format Format) []byte {
	var out bytes.Buffer
	_ = t.Print(&out, format) // a buffer takes every write
	return out.Bytes()
}

// Text returns the table in aligned columns, for a terminal.
func (t *Table) Text() []byte { return t.printed("text") }

// JSON returns an array with one object for each row, its keys in column order.
func (t *Table) JSON() []byte { return t.printed("json") }

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // strings always marshal
	return string(quoted)
}

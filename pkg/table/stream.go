package table

import (
	"bufio"
	"io"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/table/plain"
)

// Format is a way to print a table: "text", "csv" or "json".
type Format string

// Stream prints a table of any length a row at a time.
type Stream struct {
	out     *bufio.Writer
	format  Format
	keys    []string
	widths  []int
	started bool
}

// NewStream prints the header. Widths are those of the columns as text, which must be known
// before the rows are.
func NewStream(out io.Writer, format Format, columns []string, widths []int) *Stream {
	s := &Stream{out: bufio.NewWriterSize(out, 64<<10), format: format, widths: widths}
	header := make([]Cell, len(columns))
	for i, column := range columns {
		header[i].Text, s.keys = column, append(s.keys, jsonString(column)+": ")
	}
	if format == "json" {
		_ = s.out.WriteByte('[') // Close reports what fails
	} else {
		_ = s.Add(header...)
	}
	return s
}

// Add prints a row.
func (s *Stream) Add(row ...Cell) error {
	line := s.out.AvailableBuffer()
	switch s.format {
	case "json":
		line = s.appendObject(line, row)
	case "csv":
		line = appendRow(line, row)
	default:
		line = s.appendAligned(line, row)
	}
	_, err := s.out.Write(line)
	return err
}

// Close ends the table.
func (s *Stream) Close() error {
	if s.format == "json" {
		_, _ = s.out.WriteString("\n]\n") // Flush reports what fails
	}
	return s.out.Flush()
}

func (s *Stream) appendObject(line []byte, row []Cell) []byte {
	if s.started {
		line = append(line, ',')
	}
	s.started, line = true, append(line, "\n  {"...)
	for i, cell := range row {
		if i > 0 {
			line = append(line, ", "...)
		}
		if cell == (Cell{}) {
			cell.Text = "null"
		} else if !cell.Number {
			cell.Text = jsonString(cell.Text)
		}
		line = append(append(line, s.keys[i]...), cell.Text...)
	}
	return append(line, '}')
}

func (s *Stream) appendAligned(line []byte, row []Cell) []byte {
	padding := 0
	for i, cell := range row {
		text := plain.OneLine(cell.Text)
		for ; padding > 0 && text != ""; padding-- {
			line = append(line, ' ')
		}
		line, padding = append(line, text...), padding+max(s.widths[i]-utf8.RuneCountInString(text), 0)+2
	}
	return append(line, '\n')
}

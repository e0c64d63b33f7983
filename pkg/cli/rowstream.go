package cli

import (
	"bytes"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/table"
)

// streamBatch is how many rows are held before they are printed.
const streamBatch = 1024

// rowStream prints a table of any length a batch at a time.
type rowStream struct {
	format format
	out    io.Writer
	batch  *table.Table
	// widths are those of text columns, which must be known before the rows are.
	widths  []int
	started bool
}

func (f *format) stream(command *cobra.Command, columns []string, widths []int) *rowStream {
	return &rowStream{format: *f, out: command.OutOrStdout(), batch: table.New(columns...), widths: widths}
}

func (s *rowStream) add(cells ...table.Cell) error {
	if len(s.batch.Rows) == streamBatch {
		if err := s.flush(false); err != nil {
			return err
		}
	}
	s.batch.Rows = append(s.batch.Rows, cells)
	return nil
}

func (s *rowStream) close() error { return s.flush(true) }

func (s *rowStream) flush(last bool) error {
	var text []byte
	switch s.format {
	case "json":
		if text = s.batch.JSON(); s.started {
			text[0] = ','
		}
		if !last {
			text = bytes.TrimSuffix(text, []byte("\n]\n"))
		}
	case "csv":
		text = s.withoutRepeatedHeader(s.batch.CSV())
	default:
		text = s.withoutRepeatedHeader(s.text())
	}
	s.started, s.batch.Rows = true, s.batch.Rows[:0]
	_, err := s.out.Write(text)
	return err
}

func (s *rowStream) withoutRepeatedHeader(text []byte) []byte {
	if s.started {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

func (s *rowStream) text() []byte {
	header := make([]table.Cell, len(s.batch.Columns))
	for i, column := range s.batch.Columns {
		header[i].Text = column
	}
	text := s.appendLine(make([]byte, 0, 32*len(s.batch.Rows)), header)
	for _, row := range s.batch.Rows {
		text = s.appendLine(text, row)
	}
	return text
}

func (s *rowStream) appendLine(text []byte, row []table.Cell) []byte {
	padding := 0
	for i, cell := range row {
		for ; padding > 0 && cell.Text != ""; padding-- {
			text = append(text, ' ')
		}
		width := s.widths[i]
		for _, r := range cell.Text {
			if unicode.IsControl(r) {
				r = ' '
			}
			text, width = utf8.AppendRune(text, r), width-1
		}
		padding += max(width, 0) + 2
	}
	return append(text, '\n')
}

package cli

import (
	"bytes"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/table"
)

// streamBatch is how many rows are held, and aligned with each other as text.
const streamBatch = 4096

// rowStream prints a table of any length a batch at a time.
type rowStream struct {
	format  format
	ctx     context.Context
	out     io.Writer
	batch   *table.Table
	started bool
}

func (f *format) stream(command *cobra.Command, columns ...string) *rowStream {
	return &rowStream{format: *f, ctx: command.Context(), out: command.OutOrStdout(), batch: table.New(columns...)}
}

func (s *rowStream) add(values ...any) error {
	if len(s.batch.Rows) == streamBatch {
		if err := s.flush(false); err != nil {
			return err
		}
	}
	s.batch.Add(values...)
	return s.ctx.Err()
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
		text = s.withoutRepeatedHeader(s.batch.Text())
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

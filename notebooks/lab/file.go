package lab

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/table"
)

// ReadCSV reads a CSV or TSV file in UTF-8, gzipped or not. Columns get their
// types as in [FromRecords], and those named in text stay text.
func ReadCSV(path string, text ...string) *Frame {
	reader := must(delimited.Open(path, ""))
	defer reader.Close()
	must(reader.Header())
	records := [][]string{lists.Map(reader.Names(), table.Unprotect)}
	for reader.Next() {
		records = append(records, lists.Map(reader.Row().Cells, table.Unprotect))
	}
	check(reader.Err())
	f := FromRecords(records, text...)
	f.Select(text...) // fails on a wrong name
	return f
}

// Save writes every row to a file whose ending says the format. In .csv and
// .json numbers are exact; in .md and .tex they are as a notebook shows them.
func (f *Frame) Save(path string) {
	var content []byte
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		content = f.table(exactly).CSV()
	case ".json":
		content = f.table(exactly).JSON()
	case ".md":
		content = f.table(aligned).Markdown()
	case ".tex":
		content = f.table(aligned).LaTeX()
	default:
		fail("cannot save a frame as %q; end the name in .csv, .json, .md or .tex", path)
	}
	write(path, content)
}

func write(path string, content []byte) {
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		fail("cannot save %s, since there is no folder %s; correct the path, or make it with os.MkdirAll(%q, 0o777)",
			path, must(filepath.Abs(filepath.Dir(path))), filepath.Dir(path))
	}
	if err := atomicfile.Write(path, content, 0o666); err != nil {
		fail("cannot write %s: %w", path, err)
	}
}

// savePicture writes what a Plot or a Figure shows.
func savePicture(path string, png func() []byte, svg func() string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		write(path, png())
	case ".svg":
		write(path, []byte(svg()))
	case ".pdf":
		write(path, must(chart.PDF([]byte(svg()))))
	default:
		fail("cannot save a picture as %q; end the name in .png, .svg or .pdf", path)
	}
}

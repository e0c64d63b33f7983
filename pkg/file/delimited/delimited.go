// Package delimited streams the rows of CSV and TSV files as people save them.
//
// The separator (tab, semicolon, comma or bar) comes from a "sep=" line or from the
// first rows. Titles above the table and empty rows are passed over, and cells are
// trimmed. A quote opens a quoted cell only where RFC 4180 would close it again;
// any other quote is text. A row that does not fit the table is an error, so no
// row is ever lost or merged in silence.
package delimited

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// Row is one record of a table.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int
	// Cells has one entry for each column of the table.
	Cells []string
}

// Reader reads a table. Call Header first if the table has one, then Next.
type Reader struct {
	text *textfile.Reader
	*parser
	// candidates are the separators that the file may use, the likeliest first.
	candidates []byte
	// start is the first line after any "sep=" line.
	start   int
	preview []Row
	header  []string
	titles  int
	// needed is how many cells a row must have; later ones may be left off.
	needed int
	row    Row
	err    error
}

// Open opens a table. An empty encoding means UTF-8.
func Open(path, encoding string) (*Reader, error) {
	text, err := textfile.Open(path, encoding)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(text)
	if err != nil {
		text.Close()
	}
	return r, err
}

// NewReader reads a table from text that has not been scanned yet.
func NewReader(text *textfile.Reader) (*Reader, error) {
	r := &Reader{text: text}
	r.sniff(&window{text: text})
	if err := text.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

// Close closes the file.
func (r *Reader) Close() error { return r.text.Close() }

// Preview returns the first rows below any title, a header included, unchecked
// and of whatever length they have.
func (r *Reader) Preview() []Row { return r.preview[r.titles:] }

// Titles returns the rows above the table that were passed over.
func (r *Reader) Titles() []Row { return r.preview[:r.titles] }

// Next moves to the next row that is not empty, and reports whether there is one.
func (r *Reader) Next() bool {
	if r.err != nil {
		return false
	}
	r.lines.forget(r.next)
	row, ok := r.record()
	if r.err = r.text.Err(); r.err != nil || !ok {
		return false
	}
	r.row = row
	if len(row.Cells) < r.needed || filled(row.Cells) > r.width {
		r.err = r.misfit()
		return false
	}
	r.row.Cells = append(row.Cells, make([]string, max(0, r.width-len(row.Cells)))...)[:r.width]
	return true
}

// Row returns the current row, which stays valid.
func (r *Reader) Row() Row { return r.row }

// Err returns what stopped Next, or nil at the end of the table.
func (r *Reader) Err() error { return r.err }

// Errorf returns an error with the file's name and the current row's line.
func (r *Reader) Errorf(format string, args ...any) error {
	return textfile.Errorf(r.text.Name(), r.row.Line, format, args...)
}

func (r *Reader) misfit() error {
	remedy := fmt.Sprintf(`put quotes around a cell that holds %q or a line break, and write its own quotes as ""`, r.separator)
	if len(r.row.Cells) < r.needed {
		remedy = "add the missing cells or remove the row, or " + remedy
	}
	if r.unclosed > 0 && r.unclosed >= r.row.Line-1 {
		remedy += fmt.Sprintf(" (a quote on line %d starts a cell but does not end it)", r.unclosed)
	}
	return r.Errorf("the table has %d columns but this row has %d; %s", r.width, len(r.row.Cells), remedy)
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells []string) int {
	for i, cell := range slices.Backward(cells) {
		if cell != "" {
			return i + 1
		}
	}
	return 0
}

// Package delimited streams the rows of CSV and TSV files and workbooks as people save them.
//
// The separator (tab, semicolon, comma or bar) is given, or comes from a "sep=" line or from
// the first rows. Titles above the table and empty rows are passed over, and cells are
// trimmed. What is valid RFC 4180 is read by encoding/csv. In any other row, a quote that does
// not enclose a whole cell is text. A row that does not fit the table, or can be read in two
// ways, is an error, so no row is ever lost or merged in silence.
package delimited

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// Row is one record of a table.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int
	// Cells has one entry for each column of the table.
	Cells []string

	// fault says why the row cannot be read for sure.
	fault error
	// empty counts the rows without content above this one, and blank the lines without a cell.
	empty, blank int
}

// Options say how a table was saved. The zero value finds out, and takes text for UTF-8.
type Options struct {
	Encoding string
	// Separator stands between the cells of a text file.
	Separator rune
	// Sheet names one of a workbook's sheets. It is needed where several have cells.
	Sheet string
}

// Reader reads a table. Call Header first if the table has one, then Next.
type Reader struct {
	name string
	file io.Closer
	// readings are the ways in which the file may be cut into rows, the likeliest first.
	readings []reading
	reading
	header []string
	titles int
	// next is the index in the preview of the row to come.
	next int
	// A row has width cells, of which those after the needed ones may be left off.
	width, needed int
	row           Row
	// spread counts the cells that the rows were given, and stored those that the file has.
	spread, stored int
	err            error
}

// reading is a table's first rows and the way to the others.
type reading struct {
	preview []Row
	rest    rowSource
}

type rowSource interface {
	// record returns the next row that has any content, or io.EOF.
	record() (Row, error)
	// release lets go of what was kept so that other readings could be tried.
	release()
}

// Open opens a table. An empty encoding means UTF-8.
func Open(path, encoding string) (*Reader, error) { return Options{Encoding: encoding}.Open(path) }

// Open opens a table.
func (o Options) Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := o.Read(file, path)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.file = file
	return r, nil
}

// Read reads a table from a stream, which is a workbook if its name says so.
func (o Options) Read(stream io.Reader, name string) (*Reader, error) {
	if IsWorkbook(name) {
		return readWorkbook(stream, name, o.Sheet)
	}
	text, err := textfile.NewReader(stream, name, o.Encoding)
	if err != nil {
		return nil, err
	}
	return readText(text, o.Separator)
}

// NewReader reads a table from text that has not been scanned yet.
func NewReader(text *textfile.Reader) (*Reader, error) { return readText(text, 0) }

func newReader(name string, file io.Closer, readings ...reading) *Reader {
	r := &Reader{name: name, file: file, readings: readings}
	r.use(readings[0])
	return r
}

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }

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
	if r.next < len(r.preview) {
		r.row, r.next = r.preview[r.next], r.next+1
	} else {
		r.rest.release()
		if r.row, r.err = r.rest.record(); r.err != nil {
			return false
		}
	}
	cells := r.row.Cells
	s, isSheet := r.rest.(*sheet)
	if r.spread, r.stored = r.spread+max(r.width, len(cells)), r.stored+len(cells); isSheet {
		r.stored = s.stored
	}
	const freeCells, sparsest = 1 << 21, 100
	if r.row.fault != nil {
		r.err = r.Errorf("%w", r.row.fault)
	} else if r.spread > freeCells && r.spread > sparsest*r.stored {
		r.err = r.Errorf("the table is %d columns wide, and nearly all its cells are empty; delete the stray cells at its right end",
			max(r.width, len(cells)))
	} else if !isSheet && (len(cells) < r.needed || filled(cells) > r.width) {
		r.err = r.misfit()
	}
	r.row.Cells = append(slices.Clip(cells), make([]string, max(0, r.width-len(cells)))...)[:r.width]
	return r.err == nil
}

// Row returns the current row, which stays valid.
func (r *Reader) Row() Row { return r.row }

// EmptyRows counts the rows that were passed over on the way to the current one. A blank line is
// such a row only in a table of one column.
func (r *Reader) EmptyRows() int {
	if r.width == 1 {
		return r.row.empty + r.row.blank
	}
	return r.row.empty
}

// Err returns what stopped Next, or nil at the end of the table.
func (r *Reader) Err() error {
	if r.err == io.EOF { //nolint:errorlint // never wrapped
		return nil
	}
	return r.err
}

// Errorf returns an error with the file's name and the current row's line.
func (r *Reader) Errorf(format string, args ...any) error {
	return textfile.Errorf(r.name, r.row.Line, format, args...)
}

func (r *Reader) misfit() error {
	remedy := fmt.Sprintf(`put quotes around a cell that holds %q or a line break, and write its own quotes as ""`, r.rest.(*parser).separator)
	if len(r.row.Cells) < r.needed {
		remedy = "add the missing cells or remove the row, or " + remedy
	} else if len(r.row.Cells) == r.width+1 && r.row.Cells[0] == "1" {
		remedy = "if the rows are numbered, as R writes them, add a name for that column to the header; otherwise " + remedy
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

// Package numbers reads a table that another program wrote, of names and numbers, whole.
//
// Besides what package delimited reads, it takes R's write.table: cells parted by spaces,
// under a header that has no name for the column of row names.
package numbers

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// Table is a header and the rows under it, all of one width.
type Table struct {
	Path   string
	Header []string
	Rows   []delimited.Row

	decimalComma bool
}

var (
	commaNumber = regexp.MustCompile(`^[-+]?\d+,\d+([eE][-+]?\d+)?$`)
	thousands   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// Read reads a table. An empty encoding means UTF-8.
func Read(path, encoding string) (*Table, error) {
	t, err := read(path, delimited.Options{Encoding: encoding})
	if err == nil && len(t.Header) == 1 || err != nil {
		if spaced, err := read(path, delimited.Options{Encoding: encoding, Separator: delimited.Spaces}); err == nil && len(spaced.Header) > 1 {
			return spaced, nil
		}
	}
	return t, err
}

func read(path string, options delimited.Options) (*Table, error) {
	r, err := options.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	first := r.Preview()
	if len(first) < 2 {
		return nil, textfile.Errorf(path, 0, "the table needs a header, and rows under it")
	}
	t := &Table{Path: path, Header: first[0].Cells}
	rowNames := !slices.ContainsFunc(first[1:], func(row delimited.Row) bool { return len(row.Cells) != len(t.Header)+1 })
	if rowNames {
		t.Header = slices.Concat([]string{""}, t.Header)
	}
	r.UseHeader(t.Header)
	for r.Next() {
		t.Rows = append(t.Rows, r.Row())
		t.decimalComma = t.decimalComma || slices.ContainsFunc(r.Row().Cells, showsDecimalComma)
	}
	return t, r.Err()
}

func showsDecimalComma(cell string) bool {
	return strings.Contains(cell, ",") && commaNumber.MatchString(cell) && !thousands.MatchString(cell)
}

// Column returns the place of the first of some names that the header has, or -1.
func (t *Table) Column(names ...string) int {
	for _, name := range names {
		if found := delimited.Find(t.Header, name); found != nil {
			return found[0]
		}
	}
	return -1
}

// Number reads a cell. A comma is a decimal mark if some cell of the table shows that it is.
func (t *Table) Number(row delimited.Row, column int) (float64, error) {
	cell := row.Cells[column]
	if t.decimalComma {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, "−", "-", 1), 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > math.MaxFloat32 {
		return 0, t.Errorf(row, "column %q has %.40q where a number is due, such as 1234.5", t.Header[column], row.Cells[column])
	}
	return number, nil
}

// Errorf returns an error with the file's name and a row's line.
func (t *Table) Errorf(row delimited.Row, format string, args ...any) error {
	return textfile.Errorf(t.Path, row.Line, format, args...)
}

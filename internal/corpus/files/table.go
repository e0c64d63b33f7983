package files

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// rowFunc takes the wanted cells of a row, in the order that they were asked for.
type rowFunc func(line int, cells []string)

// The fields that a table's columns give without being asked for.
const (
	idKey    = "id"
	groupKey = "group"
)

func (r *reading) readTable(f *file) error {
	keys := []string{cmp.Or(r.Text, "text"), r.ID}
	for _, name := range r.wanted() {
		if _, elsewhere := r.table.column(name); !elsewhere {
			keys = append(keys, name)
		}
	}
	if _, elsewhere := r.table.column("label"); r.Label == "" && !elsewhere {
		keys = append(keys, "label")
	}
	needed := len(keys)
	if r.Group == "" {
		keys = append(keys, groupKey)
	}
	if r.ID == "" && r.table != nil {
		keys = append(keys, idKey)
	}
	if field := r.table.keyField(); field != "" {
		keys = append(keys, field)
	}
	if f.keys = slices.Clone(keys[1:]); r.ID != "" {
		f.keys[0] = idKey
	}
	number := 0
	return r.scan(f, keys, needed, func(line int, cells []string) {
		number++
		rec := record{file: f, line: line, text: cells[0], cells: cells[1:]}
		if cells[1] != "" {
			rec.id = strings.TrimSpace(f.id + " " + cells[1])
		} else {
			rec.id = f.idOf("row", number)
		}
		for i, cell := range rec.cells {
			rec.cells[i] = r.value(cell)
		}
		f.hasKey = f.hasKey || r.table.keyField() != "" && rec.cell(r.table.keyField()) != ""
		cells[0] = "" // or the text would outlive its normalised copy
		r.addRecord(rec)
	})
}

// cell returns a row's field, or "".
func (rec *record) cell(name string) string {
	return item(rec.cells, slices.Index(rec.file.keys, name))
}

func (r *reading) withTable(f *file, use func(*delimited.Reader) error) error {
	separator, err := delimited.ParseSeparator(r.Separator)
	if err != nil {
		return err
	}
	// The commas in one column of prose separate nothing.
	if separator == 0 && r.unlabelled && textfile.Ext(f.path) == ".tsv" {
		separator = '\t'
	}
	return f.withBytes(func(content io.Reader) error {
		table, err := delimited.Options{Encoding: f.encoding, Separator: separator, Sheet: r.Sheet}.Read(content, f.path)
		if err != nil {
			return err
		}
		defer table.Close()
		return use(table)
	})
}

// scan passes on the cells under the keys, of which the table must have the first so many.
// The key "" gives empty cells.
func (r *reading) scan(f *file, keys []string, needed int, yield rowFunc) error {
	if f.format.name == "jsonl" {
		return scanJSON(f, keys, needed, yield)
	}
	return r.withTable(f, func(table *delimited.Reader) error { return r.scanRows(table, f, keys, needed, yield) })
}

func (r *reading) scanRows(table *delimited.Reader, f *file, keys []string, needed int, yield rowFunc) error {
	columns, err := r.findColumns(table, f, keys, needed)
	if err != nil {
		return err
	}
	if table.Names() == nil {
		for _, title := range table.Titles() {
			r.losses.add("Rows above the table left out as titles", f.place(title.Line))
		}
	}
	for table.Next() {
		row := table.Row()
		if slices.Equal(row.Cells, table.Names()) {
			r.losses.add("Rows left out for repeating the header", f.place(row.Line))
			continue
		}
		cells := make([]string, len(keys))
		for i, column := range columns {
			if column >= len(row.Cells) {
				return table.Errorf("there is no column %d: the table has %d", column+1, len(row.Cells))
			}
			cells[i] = item(row.Cells, column)
		}
		yield(row.Line, cells)
	}
	return table.Err()
}

// findColumns reads the header, if any, and returns each key's column from 0, or -1.
func (r *reading) findColumns(table *delimited.Reader, f *file, keys []string, needed int) ([]int, error) {
	names := slices.DeleteFunc(slices.Clone(keys[:needed]), func(key string) bool { return key == "" || columnNumber(key) > 0 })
	hasHeader := len(names) > 0 || startsWithHeader(table.Preview())
	if r.Header != nil {
		hasHeader = *r.Header
	} else if hasHeader && len(names) == 0 {
		r.losses.add("Rows taken for a header (set `header` to true or false to settle it)", f.place(table.Preview()[0].Line))
	}
	if !hasHeader && len(names) > 0 {
		return nil, textfile.Errorf(f.path, 0, "a table without a header has no column %q; number the columns from 1, as in `text: 2`", names[0])
	}
	if hasHeader {
		if _, err := table.Header(names...); err != nil {
			return nil, fmt.Errorf("%w; the keys `text`, `label` and `group` take a column's name, or its number from 1, and `label: none` reads texts without labels", err)
		}
	}
	columns := make([]int, len(keys))
	for i, key := range keys {
		if columns[i] = columnNumber(key) - 1; columns[i] < 0 && key != "" {
			columns[i] = table.Column(key)
		}
	}
	return columns, nil
}

// columnNumber returns the number that a key spells, or 0.
func columnNumber(key string) int {
	number, _ := strconv.Atoi(key)
	return max(0, number)
}

// startsWithHeader reports whether the first row names the columns. None of its
// cells recurs below, as a label would, and either one is a usual name for a column
// or all are short where the rows below are long.
func startsWithHeader(rows []delimited.Row) bool {
	if len(rows) == 0 {
		return false
	}
	first := rows[0].Cells
	var lengths []int
	for _, row := range rows[1:] {
		if slices.Equal(row.Cells, first) {
			continue
		}
		for column, cell := range first {
			if cell != "" && item(row.Cells, column) == cell {
				return false
			}
		}
		lengths = append(lengths, longest(row.Cells))
	}
	const longestName = 30
	short := len(first) > 1 && len(lengths) > 0 && longest(first) <= longestName && 2*longest(first) < slices.Min(lengths)
	return short || slices.ContainsFunc(first, func(cell string) bool { return roleOf(cell) != noRole })
}

func longest(cells []string) int {
	return len(slices.MaxFunc(cells, func(a, b string) int { return len(a) - len(b) }))
}

package files

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/delimited"
	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// rowFunc takes the wanted cells of a row, in the order that they were asked for.
type rowFunc func(line int, cells []string)

func (r *reading) readTable(f *file) error {
	keys := []string{cmp.Or(r.Text, "text"), cmp.Or(r.Label, "label"), r.Group, r.ID, r.Part}
	if r.Group == noField {
		keys[2] = ""
	}
	number := 0
	return r.scan(f, keys, func(line int, cells []string) {
		number++
		rec := record{file: f, line: line, id: f.idOf("row", number), text: cells[0], label: cells[1], group: cells[2], part: cells[4]}
		if cells[3] != "" {
			rec.id = strings.TrimSpace(f.id + " " + cells[3])
		}
		r.records = append(r.records, rec)
	})
}

// scan passes on the cells under the keys. The key "" gives empty cells.
func (r *reading) scan(f *file, keys []string, yield rowFunc) error {
	if f.format.name == "jsonl" {
		return scanJSON(f.path, r.Encoding, keys, yield)
	}
	table, err := delimited.Open(f.path, r.Encoding)
	if err != nil {
		return err
	}
	defer table.Close()
	columns, err := r.findColumns(table, f, keys)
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
func (r *reading) findColumns(table *delimited.Reader, f *file, keys []string) ([]int, error) {
	names := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == "" || columnNumber(key) > 0 })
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
			return nil, fmt.Errorf("%w; the keys `text`, `label` and `group` take a column's name, or its number from 1", err)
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
	short := len(lengths) > 0 && longest(first) <= longestName && 2*longest(first) < slices.Min(lengths)
	return short || slices.ContainsFunc(first, func(cell string) bool { return roleOf(cell) != noRole })
}

func longest(cells []string) int {
	return len(slices.MaxFunc(cells, func(a, b string) int { return len(a) - len(b) }))
}

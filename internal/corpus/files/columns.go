package files

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/lists"
)

// Column describes one column of a table.
type Column struct {
	// Key is the column's name, or its number from 1.
	Key string
	// Distinct counts its different values, empty cells aside.
	Distinct int
	// Length is the mean number of bytes in a cell.
	Length float64
	cells  []string
	empty  int
}

func (r *reading) describe(files []*file) (columns []Column, err error) {
	reader := r.reader()
	named := r.Text != "" && formats.ColumnNumber(r.Text) == 0 || r.Label != "" && r.Label != noField && formats.ColumnNumber(r.Label) == 0
	keys, err := reader.Keys(&files[0].File, named, r.Label == noField)
	r.Header, reader.Losses, reader.Blanks = reader.Header, &formats.Tally{}, false
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	byColumn := make([][]string, len(keys))
	for _, f := range files {
		err := reader.Scan(&f.File, &formats.Columns{Keys: keys}, func(_ int, cells []string) {
			for i, cell := range cells {
				byColumn[i] = append(byColumn[i], r.value(cell))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for i, cells := range byColumn {
		columns = append(columns, newColumn(keys[i], cells))
	}
	return slices.DeleteFunc(columns, func(c Column) bool { return c.Distinct == 0 }), nil
}

func newColumn(key string, cells []string) Column {
	const longestLabel = 50
	c, spellings, values := Column{Key: key, cells: cells}, map[string]bool{}, map[string]bool{}
	for _, cell := range cells {
		c.Length += float64(len(cell)) / float64(len(cells))
		if cell == "" {
			c.empty++
		} else {
			spellings[cell] = true
		}
	}
	if c.Length >= longestLabel {
		c.Distinct = len(spellings)
		return c
	}
	for spelling := range spellings {
		values[FoldValue(spelling)] = true
	}
	c.Distinct = len(values)
	return c
}

func (c Column) repeats() bool { return c.Distinct > 1 && 2*c.Distinct <= len(c.cells)-c.empty }

func (c Column) holdsParts() bool {
	return c.Distinct > 1 && !slices.ContainsFunc(c.cells, func(cell string) bool { return partNamed(cell) == "" })
}

// canGroup reports whether the column's values repeat, and are no fewer than the classes.
func (c Column) canGroup(label Column) bool {
	return c.Distinct+c.empty < len(c.cells) && 2*c.empty <= len(c.cells) && c.Distinct >= max(2, label.Distinct)
}

// isCrossedBy reports whether most values of another column occur with several of this one's.
func (c Column) isCrossedBy(other Column) bool {
	first, crossing := map[string]string{}, map[string]bool{}
	for i := range min(len(c.cells), len(other.cells)) {
		value, class := other.cells[i], FoldValue(c.cells[i])
		if first[value] = cmp.Or(first[value], class); first[value] != class {
			crossing[value] = true
		}
	}
	return 2*len(crossing) > other.Distinct
}

// all reports whether a test accepts every cell that is not empty.
func (c Column) all(test func(string) bool) bool {
	return !slices.ContainsFunc(c.cells, func(cell string) bool { return cell != "" && !test(cell) })
}

func (c Column) varies() bool { return c.Distinct > 1 }

func (t *metadataTable) describe() (columns candidates) {
	for i, name := range t.names {
		cells := lists.Map(t.rows, func(row metadataRow) string { return row.Cells[i] })
		columns = append(columns, newColumn(name, cells))
	}
	return columns
}

func columnKeys(columns []Column) (keys []string) {
	return lists.Map(columns, func(c Column) string { return c.Key })
}

// column describes a field of the records.
func (r *reading) column(field string) Column { return newColumn(field, r.values(field)) }

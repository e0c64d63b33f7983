package lab

import (
	"iter"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Frame is a table whose columns each hold text or numbers.
type Frame struct {
	columns []column
	rows    int
	// shown is how many rows a notebook shows, or 0 for the default.
	shown int
}

func newFrame(rows int, columns ...column) *Frame {
	seen := make(map[string]bool, len(columns))
	for _, c := range columns {
		if seen[c.name] {
			fail("two columns would be named %q; rename one", c.name)
		}
		if len(c.texts) != rows {
			fail("the column %q has %d values, but the frame has %d rows", c.name, len(c.texts), rows)
		}
		seen[c.name] = true
	}
	return &Frame{columns: columns, rows: rows}
}

// FromRecords makes a frame of a header and rows. A column holds numbers if all
// its values are plain numbers or empty, so one with nan or 007 stays text. So do
// the columns named in text, whatever they hold.
func FromRecords(records [][]string, text ...string) *Frame {
	if len(records) == 0 {
		fail("the records have no header")
	}
	header, rows := records[0], records[1:]
	for i, row := range rows {
		if len(row) != len(header) {
			fail("row %d has %d values, but the header has %d", i+1, len(row), len(header))
		}
	}
	return fromRows(header, slices.Values(rows), len(rows), func(name string) bool { return slices.Contains(text, name) })
}

// fromRows takes about so many rows, which need not all be in memory.
func fromRows(header []string, rows iter.Seq[[]string], size int, isText func(column string) bool) *Frame {
	count := 0
	columns := lists.Map(header, func(name string) column { return column{name: name, texts: make([]string, 0, size)} })
	for row := range rows {
		for j, text := range row {
			columns[j].texts = append(columns[j].texts, text)
		}
		count++
	}
	for j, c := range columns {
		if !isText(c.name) {
			columns[j] = inferColumn(c.name, c.texts)
		}
	}
	return newFrame(count, columns...)
}

// Records returns the header and the rows, with numbers at full precision.
func (f *Frame) Records() [][]string {
	records := [][]string{f.Columns()}
	for i := range f.rows {
		record := lists.Map(f.columns, func(c column) string { return c.texts[i] })
		records = append(records, record)
	}
	return records
}

// Len returns the number of rows.
func (f *Frame) Len() int { return f.rows }

// Columns returns the names of the columns.
func (f *Frame) Columns() []string {
	return lists.Map(f.columns, func(c column) string { return c.name })
}

func (f *Frame) index(name string) int {
	return slices.IndexFunc(f.columns, func(c column) bool { return c.name == name })
}

func (f *Frame) column(name string) column {
	i := f.index(name)
	if i < 0 {
		fail("no column is named %q; %s", name, choices(f.Columns()))
	}
	return f.columns[i]
}

// Strings returns a column as text.
func (f *Frame) Strings(column string) []string { return slices.Clone(f.column(column).texts) }

// Floats returns a column of numbers, with NaN for a missing one.
func (f *Frame) Floats(column string) []float64 { return slices.Clone(f.column(column).floats()) }

// Distinct returns a column's different values, in the order in which they first occur.
func (f *Frame) Distinct(column string) []string { return f.GroupBy(column).keys().Strings(column) }

// Row is one row of a frame.
type Row struct {
	frame *Frame
	index int
}

// Row returns the row at a position, from 0.
func (f *Frame) Row(index int) Row {
	if index < 0 || index >= f.rows {
		fail("there is no row %d in a frame of %d rows (the first is 0)", index, f.rows)
	}
	return Row{f, index}
}

// Rows returns all the rows, to range over.
func (f *Frame) Rows() []Row { return eachRow(f, func(r Row) Row { return r }) }

// Text returns the row's value in a column as text.
func (r Row) Text(column string) string { return r.frame.column(column).texts[r.index] }

// Float returns the row's number in a column, or NaN if it is missing.
func (r Row) Float(column string) float64 { return r.frame.column(column).floats()[r.index] }

func (r Row) String() string { return r.frame.take([]int{r.index}).String() }

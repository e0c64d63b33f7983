// Package table holds rectangular results and writes them as CSV, Markdown,
// LaTeX, plain text and JSON. Text stays text in every one of them.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// Cell is a value as it is printed. The zero Cell is a missing value.
type Cell struct {
	Text   string
	Number bool
}

// Fixed returns a number with so many decimals, or a missing value if it is not finite.
func Fixed(value float64, decimals int) Cell {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{}
	}
	// Most numbers are small and far from a tie, and whole numbers are several times as quick to write.
	scaled := math.Abs(value) * math.Pow10(decimals)
	if scaled < 1e9 && uint(decimals) < 10 && math.Abs(scaled-math.Floor(scaled)-0.5) > 1e-6 {
		return Cell{Text: withPoint(int(scaled+0.5), decimals, value < 0), Number: true}
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return Cell{Text: text, Number: true}
}

// withPoint writes a whole number with a point before its last digits.
func withPoint(whole, decimals int, negative bool) string {
	var text [16]byte
	at := len(text)
	for left, digits := whole, 0; left > 0 || digits <= decimals; left, digits = left/10, digits+1 {
		if digits == decimals && decimals > 0 {
			at, text[at-1] = at-1, '.'
		}
		at, text[at-1] = at-1, byte('0'+left%10)
	}
	if negative && whole > 0 {
		at, text[at-1] = at-1, '-'
	}
	return string(text[at:])
}

// Whole returns a whole number.
func Whole(value int) Cell { return Cell{Text: strconv.Itoa(value), Number: true} }

// Float returns the cell's number, or NaN if it holds none.
func (c Cell) Float() float64 {
	value, err := strconv.ParseFloat(c.Text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// Table is a header and rows of the same width.
type Table struct {
	Columns []string
	Rows    [][]Cell
}

// New returns a table without rows.
func New(columns ...string) *Table {
	return &Table{Columns: columns}
}

// Add appends a row of strings, integers, floats, Cells and nils. Floats keep six
// decimals, or three digits where they are smaller than 0.0001.
func (t *Table) Add(values ...any) {
	if len(values) != len(t.Columns) {
		panic(fmt.Sprintf("table: %d values for the columns %q", len(values), t.Columns))
	}
	t.Rows = append(t.Rows, lists.Map(values, CellOf))
}

// CellOf returns the cell that Add makes of a value.
func CellOf(value any) Cell {
	switch value := value.(type) {
	case nil:
		return Cell{}
	case Cell:
		return value
	case string:
		return Cell{Text: value}
	case int:
		return Whole(value)
	case int32:
		return Whole(int(value))
	case int64:
		return Cell{Text: strconv.FormatInt(value, 10), Number: true}
	case float32:
		return floatCell(float64(value))
	case float64:
		return floatCell(value)
	}
	return Cell{Text: fmt.Sprint(value)}
}

func floatCell(value float64) Cell {
	if value != 0 && math.Abs(value) < 1e-4 {
		return Cell{Text: strconv.FormatFloat(value, 'g', 3, 64), Number: true}
	}
	cell := Fixed(value, 6)
	cell.Text = strings.TrimSuffix(strings.TrimRight(cell.Text, "0"), ".")
	return cell
}

// Index returns the position of a column, or -1.
func (t *Table) Index(column string) int {
	return slices.Index(t.Columns, column)
}

// Field returns the cell of a row under one of some columns, or a missing value if there is no such column.
func Field(columns []string, row []Cell, column string) Cell {
	if at := slices.Index(columns, column); at >= 0 {
		return row[at]
	}
	return Cell{}
}

// Records returns the header and the rows as strings.
func (t *Table) Records() [][]string {
	return t.records(func(text string) string { return text })
}

// records returns the header and the rows, with all but the numbers escaped.
func (t *Table) records(escape func(string) string) [][]string {
	records := [][]string{lists.Map(t.Columns, escape)}
	for _, row := range t.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			if record[i] = cell.Text; !cell.Number {
				record[i] = escape(cell.Text)
			}
		}
		records = append(records, record)
	}
	return records
}

// Numeric reports whether a column holds nothing but numbers and missing values.
func (t *Table) Numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return !row[column].Number && row[column].Text != "" })
}

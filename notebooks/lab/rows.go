package lab

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

func (f *Frame) take(rows []int) *Frame {
	columns := lists.Map(f.columns, func(c column) column { return c.take(rows) })
	return &Frame{columns: columns, rows: len(rows)}
}

// Head keeps the first n rows.
func (f *Frame) Head(n int) *Frame { return f.take(matrix.Range(max(0, min(n, f.rows)))) }

// Filter keeps the rows for which keep is true.
func (f *Frame) Filter(keep func(Row) bool) *Frame {
	return f.take(slices.DeleteFunc(matrix.Range(f.rows), func(i int) bool { return !keep(Row{f, i}) }))
}

// Where keeps the rows that have one of the values, text or numbers, in a column.
// A value that no row has is taken for a slip, as is a list of which no row has any.
func (f *Frame) Where(column string, values ...any) *Frame {
	kept := f.where(column, values...)
	for _, value := range values {
		if texts := textsOf(value); f.rows > 0 && len(texts) > 0 && kept.where(column, value).rows == 0 {
			fail("no row has %q in the column %q; %s (or use Filter, which may keep no row)", texts[0], column, choices(f.Distinct(column)))
		}
	}
	return kept
}

func (f *Frame) where(column string, values ...any) *Frame {
	c, wanted := f.column(column), map[string]bool{}
	for _, value := range values {
		for _, text := range textsOf(value) {
			if c.numeric() {
				text = inferColumn("", []string{text}).key(0)
			}
			wanted[text] = true
		}
	}
	return f.Filter(func(r Row) bool { return wanted[c.key(r.index)] })
}

// textsOf spells a value, or each of a list such as Strings returns.
func textsOf(value any) []string {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Slice, reflect.Array:
		var texts []string
		for _, item := range v.Seq2() {
			texts = append(texts, textsOf(item.Interface())...)
		}
		return texts
	case reflect.Float64:
		return numberColumn("", []float64{v.Float()}).texts
	}
	return []string{fmt.Sprint(value)}
}

// Sort orders the rows by columns, downwards for a name with a minus before it,
// as in "-mean". Ties keep their order, and missing values come last.
func (f *Frame) Sort(columns ...string) *Frame {
	keys, directions := make([]column, len(columns)), make([]int, len(columns))
	for i, name := range columns {
		directions[i] = 1
		if bare, down := strings.CutPrefix(name, "-"); down && f.index(name) < 0 {
			name, directions[i] = bare, -1
		}
		keys[i] = f.column(name)
	}
	rows := matrix.Range(f.rows)
	slices.SortStableFunc(rows, func(a, b int) int {
		for i, key := range keys {
			if order := key.compare(a, b, directions[i]); order != 0 {
				return order
			}
		}
		return 0
	})
	return f.take(rows)
}

// Concat puts the rows of other frames below. They must have the same columns,
// in any order. A column that is text in any frame is text in the result.
func (f *Frame) Concat(others ...*Frame) *Frame {
	columns, rows := f.take(matrix.Range(f.rows)).columns, f.rows
	for _, other := range others {
		if len(other.columns) != len(columns) {
			fail("cannot put the columns %q below %q; Select the same ones first", other.Columns(), f.Columns())
		}
		for i := range columns {
			c, more := &columns[i], other.column(columns[i].name)
			c.texts = append(c.texts, more.texts...)
			if c.numeric() && more.numeric() {
				c.numbers = append(c.numbers, more.numbers...)
			} else {
				c.numbers = nil
			}
		}
		rows += other.rows
	}
	return newFrame(rows, columns...)
}

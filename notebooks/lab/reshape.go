package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// maxCells bounds what a pivot or a join on the wrong columns can make.
const maxCells = 100_000_000

// Pivot makes a column of values for each different entry of across, with a row
// for each combination of the columns named in rows. No cell may have two values.
func (f *Frame) Pivot(across, values string, rows ...string) *Frame {
	down, sideways, source := f.GroupBy(rows...), f.GroupBy(across), f.column(values)
	columns, names := down.keys().columns, sideways.keys().Strings(across)
	for i, cells := range crossRows(down, sideways, "Where, or GroupBy and Aggregate") {
		c := source.take(cells)
		c.name = cmp.Or(names[i], "(missing)")
		columns = append(columns, c)
	}
	return newFrame(len(down.rows), columns...)
}

// crossRows returns, by group of outer and then of inner, the one row that is in both, or -1.
func crossRows(inner, outer *Groups, remedy string) [][]int {
	if len(inner.rows)*len(outer.rows) > maxCells {
		fail("%d by %d cells are too many; check the columns", len(inner.rows), len(outer.rows))
	}
	cells := make([][]int, len(outer.rows))
	for i, rows := range outer.rows {
		cells[i] = slices.Repeat([]int{-1}, len(inner.rows))
		for _, row := range rows {
			if other := cells[i][inner.of[row]]; other >= 0 {
				fail("several rows have %s%s; leave one, with %s",
					strings.Join(append(inner.by.describe(row), outer.by.describe(row)...), " and "),
					inner.frame.firstDifference(other, row), remedy)
			}
			cells[i][inner.of[row]] = row
		}
	}
	return cells
}

func (f *Frame) describe(row int) []string {
	return lists.Map(f.columns, func(c column) string { return fmt.Sprintf("%s %q", c.name, c.texts[row]) })
}

func (f *Frame) firstDifference(a, b int) string {
	for _, c := range f.columns {
		if c.key(a) != c.key(b) {
			return fmt.Sprintf(" (they differ in %s)", c.name)
		}
	}
	return ""
}

// Join pairs each row with every row of other that has the same values in the
// key columns, and leaves out rows without a partner. Missing values match each
// other. A column of other whose name is taken gets the ending _right.
func (f *Frame) Join(other *Frame, keys ...string) *Frame { return f.join(other, keys, false) }

// LeftJoin is Join, but keeps the rows without a partner, with missing values.
func (f *Frame) LeftJoin(other *Frame, keys ...string) *Frame { return f.join(other, keys, true) }

func (f *Frame) join(other *Frame, keys []string, keepAll bool) *Frame {
	if len(keys) == 0 {
		fail("name the columns to join on")
	}
	// Grouped together, keys compare as text where either side holds text.
	groups := f.Select(keys...).Concat(other.Select(keys...)).GroupBy(keys...)
	var left, right []int
	for row := range f.rows {
		together := groups.rows[groups.of[row]]
		start, _ := slices.BinarySearch(together, f.rows)
		for _, partner := range together[start:] {
			left, right = append(left, row), append(right, partner-f.rows)
		}
		if keepAll && start == len(together) {
			left, right = append(left, row), append(right, -1)
		}
		if len(left)*(len(f.columns)+len(other.columns)) > maxCells {
			fail("joining on %q gives too many rows; name more key columns", keys)
		}
	}
	columns := f.take(left).columns
	for _, c := range other.Drop(keys...).take(right).columns {
		if f.index(c.name) >= 0 {
			c.name += "_right"
		}
		columns = append(columns, c)
	}
	return newFrame(len(left), columns...)
}

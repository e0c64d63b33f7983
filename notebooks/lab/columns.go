package lab

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Select keeps the named columns, in that order.
func (f *Frame) Select(columns ...string) *Frame {
	return newFrame(f.rows, lists.Map(columns, f.column)...)
}

// Drop leaves out the named columns.
func (f *Frame) Drop(columns ...string) *Frame {
	dropped := f.Select(columns...)
	return f.Select(slices.DeleteFunc(f.Columns(), func(name string) bool { return dropped.index(name) >= 0 })...)
}

// Rename gives a column another name.
func (f *Frame) Rename(from, to string) *Frame {
	renamed, columns := f.column(from), slices.Clone(f.columns)
	renamed.name = to
	columns[f.index(from)] = renamed
	return newFrame(f.rows, columns...)
}

// with adds a column, or replaces the one of its name.
func (f *Frame) with(c column) *Frame {
	columns := slices.Clone(f.columns)
	if i := f.index(c.name); i >= 0 {
		columns[i] = c
	} else {
		columns = append(columns, c)
	}
	return newFrame(f.rows, columns...)
}

// WithFloats adds a column of numbers, or replaces the one of that name.
func (f *Frame) WithFloats(column string, values []float64) *Frame {
	return f.with(numberColumn(column, values))
}

// WithStrings adds a column of text, or replaces the one of that name.
func (f *Frame) WithStrings(name string, values []string) *Frame {
	return f.with(column{name: name, texts: slices.Clone(values)})
}

// AsNumbers makes numbers of a column of text, in which the given texts, such as
// "NA", stand for missing values.
func (f *Frame) AsNumbers(column string, missing ...string) *Frame {
	texts := f.Strings(column)
	for i, text := range texts {
		if slices.Contains(missing, text) {
			texts[i] = ""
		}
	}
	c := inferColumn(column, texts)
	c.floats() // fails on any other text
	return f.with(c)
}

// Derive is WithFloats with a number computed from each row.
func (f *Frame) Derive(column string, compute func(Row) float64) *Frame {
	return f.WithFloats(column, eachRow(f, compute))
}

// Label is WithStrings with a text computed from each row.
func (f *Frame) Label(column string, compute func(Row) string) *Frame {
	return f.WithStrings(column, eachRow(f, compute))
}

// Tag is WithStrings with the same text in each row, to tell frames apart in a Concat.
func (f *Frame) Tag(column, text string) *Frame {
	return f.WithStrings(column, slices.Repeat([]string{text}, f.rows))
}

func eachRow[T any](f *Frame, compute func(Row) T) []T {
	values := make([]T, f.rows)
	for i := range values {
		values[i] = compute(Row{f, i})
	}
	return values
}

// Round rounds every number to so many decimals.
func (f *Frame) Round(decimals int) *Frame {
	scale, columns := math.Pow10(decimals), slices.Clone(f.columns)
	for i, c := range columns {
		if !c.numeric() {
			continue
		}
		numbers := slices.Clone(c.numbers)
		for j, number := range numbers {
			if math.Abs(number*scale) < 1e15 { // beyond that there is nothing to round
				numbers[j] = math.Round(number*scale) / scale
			}
		}
		columns[i] = numberColumn(c.name, numbers)
	}
	return newFrame(f.rows, columns...)
}

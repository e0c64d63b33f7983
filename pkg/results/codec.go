package results

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

// column is a field of a sheet's row. Without a tag it has the field's name, in lower case.
type column struct {
	name             string
	index            []int
	decimals, digits int
	optional         bool
}

func columnsOf[Row any](without ...string) (columns []column) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		if !field.Anonymous {
			decimals, _ := strconv.Atoi(field.Tag.Get("decimals")) // 0 leaves the choice to the table
			digits, _ := strconv.Atoi(field.Tag.Get("digits"))
			_, optional := field.Tag.Lookup("optional")
			columns = append(columns, column{cmp.Or(field.Tag.Get("column"), strings.ToLower(field.Name)), field.Index, decimals, digits, optional})
		}
	}
	return slices.DeleteFunc(columns, func(c column) bool { return slices.Contains(without, c.name) })
}

// cellsOf returns a header, and yields each row's cells in one slice.
func cellsOf[Row any](rows iter.Seq[Row], without ...string) (header []string, cells iter.Seq[[]table.Cell]) {
	columns := columnsOf[Row](without...)
	header = lists.Map(columns, func(c column) string { return c.name })
	return header, func(yield func([]table.Cell) bool) {
		var row Row
		line := make([]table.Cell, len(columns))
		fields := lists.Map(columns, func(c column) reflect.Value { return reflect.ValueOf(&row).Elem().FieldByIndex(c.index) })
		for row = range rows {
			for i, c := range columns {
				line[i] = c.cell(fields[i])
			}
			if !yield(line) {
				return
			}
		}
	}
}

// encode writes to a buffer, which takes every write.
func encode[Row any](out io.Writer, rows iter.Seq[Row], without ...string) {
	header, cells := cellsOf(rows, without...)
	stream := table.NewStream(out, "csv", header, nil)
	for line := range cells {
		_ = stream.Add(line...)
	}
	_ = stream.Close()
}

func (c column) cell(field reflect.Value) table.Cell {
	switch {
	case field.Kind() == reflect.String:
		return table.Cell{Text: field.String()}
	case field.CanInt():
		return table.Cell{Text: strconv.FormatInt(field.Int(), 10), Number: true}
	case field.Kind() == reflect.Bool && !field.Bool():
		return table.Cell{}
	case c.decimals > 0:
		return table.Fixed(field.Float(), c.decimals)
	case c.digits > 0:
		return table.Cell{Text: strconv.FormatFloat(field.Float(), 'g', c.digits, 64), Number: true}
	}
	return table.CellOf(field.Interface())
}

// decode finds columns by name, so that a file may have others beside them.
func decode[Row any](in io.Reader, visit func(Row) error) error {
	reader := table.NewReader(in)
	if reader.Err != nil {
		return reader.Err
	}
	header := reader.Header
	columns := slices.DeleteFunc(columnsOf[Row](), func(c column) bool { return c.optional && !slices.Contains(header, c.name) })
	at := make([]int, len(columns))
	for i, c := range columns {
		if at[i] = slices.Index(header, c.name); at[i] < 0 {
			return fmt.Errorf("it lacks the column %s, as its first line is %.80q", c.name, strings.Join(header, ","))
		}
	}
	var row Row
	fields := reflect.ValueOf(&row).Elem()
	for record := range reader.All {
		var err error
		for i := 0; i < len(columns) && err == nil; i++ {
			err = columns[i].set(fields.FieldByIndex(columns[i].index), record[at[i]])
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", reader.Line(), err)
		}
	}
	return reader.Err
}

func (c column) set(field reflect.Value, text string) (err error) {
	switch {
	case field.Kind() == reflect.String:
		// A copy frees the line, and most cells repeat the one above.
		if field.String() != text {
			field.SetString(strings.Clone(text))
		}
	case field.Kind() == reflect.Bool:
		field.SetBool(text != "")
	case field.CanInt():
		var number int64
		number, err = strconv.ParseInt(text, 10, 64)
		field.SetInt(number)
	case text == "":
		field.SetFloat(math.NaN())
	default:
		var number float64
		number, err = strconv.ParseFloat(text, 64)
		field.SetFloat(number)
	}
	if err != nil {
		return fmt.Errorf("%s is %q, which is no number", c.name, text)
	}
	return nil
}

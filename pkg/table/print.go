package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
)

// Text returns the table in aligned columns, for a terminal.
func (t *Table) Text() []byte {
	var out bytes.Buffer
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, record := range t.records(oneLine) {
		fmt.Fprintln(columns, strings.Join(record, "\t"))
	}
	columns.Flush()
	return out.Bytes()
}

// JSON returns an array with one object for each row, its keys in column order.
func (t *Table) JSON() []byte {
	records := t.records(jsonString)
	objects := make([]string, len(t.Rows))
	for i, record := range records[1:] {
		fields := make([]string, len(record))
		for column, value := range record {
			if t.Rows[i][column] == (Cell{}) {
				value = "null"
			}
			fields[column] = records[0][column] + ": " + value
		}
		objects[i] = "\n  {" + strings.Join(fields, ", ") + "}"
	}
	return []byte("[" + strings.Join(objects, ",") + "\n]\n")
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // strings always marshal
	return string(quoted)
}

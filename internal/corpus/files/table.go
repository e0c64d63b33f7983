package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
)

// groupKey is a field that a table's columns give without being asked for.
const groupKey = "group"

func (r *reading) readFile(f *file) error {
	if !f.Format.Table {
		return f.Format.Read(r.reader(), &f.File, func(text formats.Text) { r.addRecord(record{Text: text, file: f}) })
	}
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
		keys = append(keys, formats.IDField)
	}
	if field := r.table.keyField(); field != "" {
		keys = append(keys, field)
	}
	if f.keys = slices.Clone(keys[1:]); r.ID != "" {
		f.keys[0] = formats.IDField
	}
	number := 0
	return r.reader().Scan(&f.File, keys, needed, func(line int, cells []string) {
		number++
		rec := record{file: f, Text: formats.Text{Line: line, Running: cells[0]}, cells: cells[1:]}
		if cells[1] != "" {
			rec.ID = strings.TrimSpace(f.ID + " " + cells[1])
		} else {
			rec.ID = f.IDOf("row", number)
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
	return formats.Item(rec.cells, slices.Index(rec.file.keys, name))
}

package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
)

// brokenText is what a row lacks whose text a spreadsheet has replaced with an error.
const brokenText = "text but a spreadsheet's error, as one that starts with = or - gets"

func (r *reading) readFile(f *file) error {
	if !f.Format.Table {
		return f.Format.Read(r.reader(), &f.File, func(text formats.Text) { r.addRecord(record{Text: text, file: f}, len(r.records)) })
	}
	needed := append([]string{cmp.Or(r.Text, "text"), r.ID}, slices.DeleteFunc(r.wanted(), r.lists)...)
	// Each of several tables has its name for a field, unless a column is called so.
	if f.ID != "" {
		needed = append(needed[:2], slices.DeleteFunc(needed[2:], func(name string) bool { return name == fileField })...)
	}
	if r.Label == "" && !r.lists("label") && !r.measured() {
		needed = append(needed, "label")
	}
	columns, number, size := &formats.Columns{Keys: needed, Others: !r.unlabelled}, 0, 0
	err := r.reader().Scan(&f.File, columns, func(line int, cells []string) {
		number, size = number+1, size+len(cells[0])+1
		rec := record{file: f, Text: formats.Text{Line: line, Running: cells[0]}, cells: cells[1:]}
		if cells[1] != "" {
			rec.ID = strings.TrimSpace(f.ID + " " + cells[1])
		} else {
			rec.ID = f.IDOf("row", number)
		}
		if isError(rec.Running) {
			rec.Running, rec.lacks = "", brokenText
		}
		for i, cell := range rec.cells {
			rec.cells[i], size = r.value(cell), size+len(cell)
		}
		cells[0] = "" // or the text would outlive its normalised copy
		likely := len(r.records)
		if left := int(f.Size) - size; left > 0 && number == likely+1 { // the first file, and not packed
			likely = min(left/(size/number), 3*likely)
		}
		r.addRecord(rec, likely)
	})
	f.keys.names = columns.Keys[1:]
	return err
}

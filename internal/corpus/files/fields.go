package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
)

// The fields that every document has. A number from 1 names that piece of the file's
// name, cut at underscores. Any other name is a CoNLL-U comment or a TEI element.
const (
	folderField    = "folder"
	subfolderField = "subfolder"
	fileField      = "file"
	workField      = "work"
	// noField as the label or the group says that the texts have none.
	noField = "none"
)

// field returns a text's value for a field, or "". The table of metadata outranks the text's own.
func (rec *record) field(name string) string {
	if name == "" || name == noField {
		return ""
	}
	if rec.metadata != nil {
		if column, has := rec.metadata.table.column(name); has {
			return rec.metadata.Cells[column]
		}
	}
	if rec.file.Format.Table {
		return rec.cell(name)
	}
	var own map[string]string
	if rec.Document != nil {
		own = rec.Fields
	}
	if number, err := strconv.Atoi(name); err == nil {
		return formats.Item(strings.Split(rec.file.Stem(), "_"), number-1)
	}
	switch name = delimited.FoldName(name); name {
	case folderField:
		return formats.Item(rec.file.folders, 0)
	case subfolderField:
		return formats.Item(rec.file.folders, 1)
	case fileField:
		return rec.file.Stem()
	case workField:
		return cmp.Or(own[name], workOf(rec.file.Stem()))
	}
	return own[name]
}

// wanted returns the fields that the options name.
func (o *Options) wanted() []string {
	names := []string{o.Label, o.Group, o.Part}
	for _, c := range o.Where {
		names = append(names, c.Field)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == noField })
}

// label chooses among the records, and gives them their labels and groups.
func (r *reading) label() error {
	if len(r.records) == 0 {
		return nil
	}
	if r.table != nil {
		if err := r.join(); err != nil {
			return err
		}
	}
	isTable := r.records[0].file.Format.Table
	for _, name := range r.wanted() {
		if _, listed := r.table.column(name); !isTable && !listed && !r.any(name) {
			return fmt.Errorf("no document has the field %q; for `label`, `group` and `where` they have %s", name, strings.Join(r.fieldNames(), ", "))
		}
	}
	if _, listed := r.table.column("label"); r.Label == "" && (isTable || listed) {
		r.Label = "label"
	} else if r.Label == "" {
		r.Label = r.usualLabel()
	}
	if r.Group == "" && r.hasGroupField() {
		r.Group = groupKey
	} else if r.Group == "" && !isTable {
		r.Group = r.usualGroup()
	}
	if err := r.choose(); err != nil {
		return err
	}
	for i := range r.records {
		rec := &r.records[i]
		rec.label, rec.group = rec.field(r.Label), rec.field(r.Group)
	}
	if r.Bins != nil {
		return r.bin()
	}
	return nil
}

// hasGroupField reports whether the texts have a field named group that is not their label.
func (r *reading) hasGroupField() bool {
	return slices.ContainsFunc(r.records, func(rec record) bool {
		group := rec.field(groupKey)
		return group != "" && group != rec.field(r.Label)
	})
}

// labelFields are the default label, the first that all documents have.
func labelFields() []string {
	return []string{folderField, "label", "class", "variety", "dialect", "author"}
}

func (r *reading) usualLabel() string {
	for _, name := range labelFields() {
		if r.all(name) {
			return name
		}
	}
	return "1"
}

// usualGroup finds the books whose chapters are files: Austen/Emma/1.txt and
// Austen_Emma_1.txt. One word in all the names, as in Austen_letter_1.txt, is no title.
func (r *reading) usualGroup() string {
	if r.Label == folderField && r.any(subfolderField) {
		for i := range r.records {
			if f := r.records[i].file; len(f.folders) == 1 {
				f.folders = []string{f.folders[0], f.Stem()} // a book in one file
			}
		}
		return subfolderField
	}
	titles, stemOf, shared := map[string]bool{}, map[string]string{}, false
	for _, rec := range r.records {
		work := rec.field(workField)
		shared = shared || stemOf[work] != "" && stemOf[work] != rec.file.Stem()
		_, title, _ := strings.Cut(work, "_")
		titles[title], stemOf[work] = true, rec.file.Stem()
	}
	if r.Label == "1" && shared && len(titles) > 1 {
		return workField
	}
	return ""
}

// workOf drops a numbered last piece from a name of the form label_title_piece.
func workOf(stem string) string {
	last := strings.LastIndex(stem, "_")
	if strings.Count(stem, "_") > 1 && strings.ContainsAny(stem[last:], "0123456789") {
		return stem[:last]
	}
	return stem
}

func (r *reading) any(field string) bool {
	return slices.ContainsFunc(r.records, func(rec record) bool { return rec.field(field) != "" })
}

func (r *reading) all(field string) bool {
	return !slices.ContainsFunc(r.records, func(rec record) bool { return rec.field(field) == "" })
}

// fieldNames returns the fields that some document has.
func (r *reading) fieldNames() []string {
	names := slices.DeleteFunc([]string{folderField, subfolderField, fileField, "1", "2", "3"}, func(name string) bool { return !r.any(name) })
	own := map[string]bool{}
	for _, rec := range r.records {
		if rec.Document != nil {
			for name, value := range rec.Fields {
				own[name] = own[name] || value != ""
			}
		}
	}
	if r.table != nil {
		names = slices.DeleteFunc(names, func(name string) bool { _, listed := r.table.column(name); return listed })
		names = append(slices.Clone(r.table.names), names...)
	}
	maps.DeleteFunc(own, func(name string, filled bool) bool { return !filled || slices.Contains(names, name) })
	return append(names, slices.Sorted(maps.Keys(own))...)
}

package corpusfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/delimited"
)

// The fields that every document has. A number from 1 names that piece of the file's
// name, cut at underscores. Any other name is a CoNLL-U comment or a TEI element.
const (
	folderField    = "folder"
	subfolderField = "subfolder"
	fileField      = "file"
	// noField as the group turns off the groups that the layout suggests.
	noField = "none"
)

// field returns a document's value for a field, or "".
func (rec *record) field(name string) string {
	if number, err := strconv.Atoi(name); err == nil {
		return item(strings.Split(rec.file.stem(), "_"), number-1)
	}
	switch name = delimited.FoldName(name); name {
	case folderField:
		return item(rec.file.folders, 0)
	case subfolderField:
		return item(rec.file.folders, 1)
	case fileField:
		return rec.file.stem()
	}
	return rec.fields[name]
}

func item(list []string, i int) string {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i]
}

// labelDocuments gives documents their labels and groups, by default from the layout.
func (r *reading) labelDocuments() error {
	if r.Text != "" || r.ID != "" || r.Part != "" {
		return fmt.Errorf("the keys `text`, `id` and `part` name a table's columns, and these files are documents; remove them, or set `format: csv`")
	}
	if len(r.records) == 0 {
		return nil
	}
	for _, name := range []string{r.Label, r.Group} {
		if name != "" && name != noField && !r.any(name) {
			return fmt.Errorf("no document has the field %q; for `label` and `group` they have %s", name, strings.Join(r.fieldNames(), ", "))
		}
	}
	if r.Label == "" {
		r.Label = r.usualLabel()
	}
	for i := range r.records {
		r.records[i].label = r.records[i].field(r.Label)
	}
	if r.Group == "" {
		r.Group = r.usualGroup()
	}
	for i := range r.records {
		r.records[i].group = r.records[i].field(r.Group)
	}
	return nil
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
// Austen_Emma_1.txt. It gives none that would leave a class with a single group.
func (r *reading) usualGroup() string {
	if r.Label == folderField && r.any(subfolderField) {
		for i := range r.records {
			if f := r.records[i].file; len(f.folders) == 1 {
				f.folders = []string{f.folders[0], f.stem()} // a book in one file
			}
		}
		return subfolderField
	}
	if r.Label != "1" || !r.any("3") || !r.all("2") {
		return ""
	}
	titles := map[string]map[string]bool{}
	for _, rec := range r.records {
		if piece := rec.field("3"); piece != "" && !strings.ContainsAny(piece, "0123456789") {
			return ""
		}
		if titles[rec.label] == nil {
			titles[rec.label] = map[string]bool{}
		}
		titles[rec.label][rec.field("2")] = true
	}
	for _, ofClass := range titles {
		if len(ofClass) < 2 {
			return ""
		}
	}
	return "2"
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
	own := map[string]string{}
	for _, rec := range r.records {
		maps.Copy(own, rec.fields)
	}
	return append(names, slices.Sorted(maps.Keys(own))...)
}

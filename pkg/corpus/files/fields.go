package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/delimited"
)

// The fields that every document has. A number from 1 names that piece of the file's
// name, cut at underscores. Any other name is a CoNLL-U comment or a TEI element.
const (
	folderField    = "folder"
	subfolderField = "subfolder"
	fileField      = "file"
	workField      = "work"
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
	case workField:
		return cmp.Or(rec.fields[name], workOf(rec.file.stem()))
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
// Austen_Emma_1.txt. One word in all the names, as in Austen_letter_1.txt, is no title.
func (r *reading) usualGroup() string {
	if r.Label == folderField && r.any(subfolderField) {
		for i := range r.records {
			if f := r.records[i].file; len(f.folders) == 1 {
				f.folders = []string{f.folders[0], f.stem()} // a book in one file
			}
		}
		return subfolderField
	}
	titles, stemOf, shared := map[string]bool{}, map[string]string{}, false
	for _, rec := range r.records {
		work := rec.field(workField)
		shared = shared || stemOf[work] != "" && stemOf[work] != rec.file.stem()
		_, title, _ := strings.Cut(work, "_")
		titles[title], stemOf[work] = true, rec.file.stem()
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
	own := map[string]string{}
	for _, rec := range r.records {
		maps.Copy(own, rec.fields)
	}
	return append(names, slices.Sorted(maps.Keys(own))...)
}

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
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// The fields that every document has. A number from 1 names that piece of the file's
// name, cut at underscores. Any other name is a CoNLL-U comment or a TEI element.
const (
	folderField    = "folder"
	subfolderField = "subfolder"
	fileField      = "file"
	workField      = "work"
	// wordField and a number name a piece of the file's name, cut at hyphens, full stops and spaces too.
	wordField = "word-"
	// noField as the label or the group says that the texts have none.
	noField = "none"
)

// field returns a text's value for a field, or "". Metadata outranks the text's own.
func (rec *record) field(name string) string {
	if name == "" || name == noField {
		return ""
	}
	if row, column := rec.listed(name); row != nil && (row.Cells[column] != "" || !rec.file.Format.Table) {
		return row.Cells[column]
	}
	return rec.own(name)
}

// listed returns the text's first row of metadata that has a field, or nil.
func (rec *record) listed(name string) (*metadataRow, int) {
	for _, row := range rec.metadata {
		if column, has := row.table.column(name); has {
			return row, column
		}
	}
	return nil, 0
}

func (rec *record) own(name string) string {
	f := rec.file
	if f.Format.Table && (name != fileField || f.ID == "" || f.keys.index(name) >= 0) {
		return formats.Item(rec.cells, f.keys.index(name))
	}
	var own map[string]string
	if rec.Document != nil {
		own = rec.Fields
	}
	if number, err := strconv.Atoi(name); err == nil {
		return formats.Item(strings.Split(f.Stem(), "_"), number-1)
	}
	if number, isWord := strings.CutPrefix(name, wordField); isWord && formats.ColumnNumber(number) > 0 {
		return formats.Item(f.words(), formats.ColumnNumber(number)-1)
	}
	switch name = delimited.FoldName(name); name {
	case folderField:
		return formats.Item(f.folders, 0)
	case subfolderField:
		return formats.Item(f.folders, 1)
	case fileField:
		return f.Stem()
	case workField:
		return cmp.Or(own[name], workOf(f.Stem()))
	}
	return own[name]
}

func (f *file) words() []string {
	return strings.FieldsFunc(f.Stem(), func(r rune) bool { return strings.ContainsRune("_-. ", r) })
}

// workOf drops a numbered last piece from a name of the form label_title_piece.
func workOf(stem string) string {
	last := strings.LastIndex(stem, "_")
	if strings.Count(stem, "_") > 1 && strings.ContainsAny(stem[last:], "0123456789") {
		return stem[:last]
	}
	return stem
}

// header finds columns by their names, and remembers where.
type header struct {
	names []string
	found map[string]int
}

// index returns the place of the first column of a name, or -1.
func (h *header) index(name string) int {
	at, known := h.found[name]
	if !known {
		if h.found == nil {
			h.found = map[string]int{}
		}
		at = append(delimited.Find(h.names, name), -1)[0]
		h.found[name] = at
	}
	return at
}

// values returns a field of all records.
func (r *reading) values(name string) []string {
	values := make([]string, len(r.records))
	for i := range r.records {
		if rec := &r.records[i]; i > 0 && rec.isLineAfter(&r.records[i-1]) {
			values[i] = values[i-1]
		} else {
			values[i] = rec.field(name)
		}
	}
	return values
}

// isLineAfter reports whether two records are lines of one file, which have the same fields.
func (rec *record) isLineAfter(other *record) bool {
	return rec.file == other.file && rec.Document == nil && !rec.file.Format.Table
}

// fault places an error in the row that gave a text its field.
func (rec *record) fault(field string, err error) error {
	name, line := rec.file.Path, rec.Line
	if row, _ := rec.listed(field); row != nil {
		name, line = row.table.path, row.Line
	}
	if rec.file.Format.Table && formats.ColumnNumber(field) > 0 {
		field = "column " + field
	}
	return textfile.Errorf(name, line, "in %s, %w", field, err)
}

// wanted returns the fields that the options name.
func (r *reading) wanted() []string {
	names := append([]string{r.Label, r.Group, r.Part, r.Number}, r.Place...)
	if !r.byLine {
		names = append(names, r.Pair)
	}
	for _, c := range r.Covariates {
		names = append(names, c.Field)
	}
	for _, c := range r.Where {
		names = append(names, c.Field)
	}
	for _, t := range r.tables {
		names = append(names, t.by)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == noField })
}

// checkFields refuses a field that no document has. A table's columns are checked as it is read.
func (r *reading) checkFields() error {
	for _, name := range r.wanted() {
		if !r.isTable() && !r.lists(name) && !r.any(name) {
			return fmt.Errorf("no document has the field %q; for `label`, `group` and `where` they have %s",
				name, strings.Join(r.fieldNames(), ", "))
		}
	}
	return nil
}

func (r *reading) isTable() bool { return r.records[0].file.Format.Table }

func (r *reading) any(field string) bool {
	for i := range r.records {
		if rec := &r.records[i]; (i == 0 || !rec.isLineAfter(&r.records[i-1])) && rec.field(field) != "" {
			return true
		}
	}
	return false
}

func (r *reading) all(field string) bool { return !slices.Contains(r.values(field), "") }

// fieldNames returns the fields that some text has, those of the metadata first.
func (r *reading) fieldNames() []string {
	var names []string
	for _, t := range r.tables {
		names = append(names, t.names...)
	}
	own, words := map[string]bool{}, 0
	for i := range r.records {
		rec := &r.records[i]
		if i == 0 || rec.file != r.records[i-1].file {
			names = append(names, rec.file.keys.names...)
			if found := len(rec.file.words()); found > strings.Count(rec.file.Stem(), "_")+1 {
				words = max(words, found)
			}
		}
		for name := range cmp.Or(rec.Document, &formats.Document{}).Fields {
			own[name] = true
		}
	}
	if len(r.records) > 0 && r.isTable() && r.records[0].file != r.records[len(r.records)-1].file {
		names = append(names, fileField)
	} else if len(r.records) > 0 && !r.isTable() {
		const mostWords = 8
		names = append(names, folderField, subfolderField, fileField, "1", "2", "3")
		names = append(names, slices.Sorted(maps.Keys(own))...)
		for i := range min(words, mostWords) {
			names = append(names, wordField+strconv.Itoa(i+1))
		}
	}
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[delimited.FoldName(name)]
		seen[delimited.FoldName(name)] = true
		return repeated || !r.any(name)
	})
}

// factors returns the fields but for coordinates, prose, the IDs of many texts, and those pieces of file names that tell nothing.
func (r *reading) factors() []factor {
	const longestMean = 100
	var factors []factor
	for _, name := range r.fieldNames() {
		role := formats.RoleOf(name)
		if r.isOneOf(name, r.Place...) || role == formats.LatitudeRole || role == formats.LongitudeRole || role == formats.PlaceRole {
			continue
		}
		values, length := r.values(name), 0
		for _, value := range values {
			length += len(value)
		}
		if length > longestMean*len(values) || namesEach(values) {
			continue
		}
		f := r.factor("", values)
		f.name = name
		if !r.isOfPath(name) || len(f.levels) > 1 && len(f.levels) < len(values) && !slices.ContainsFunc(factors, f.equals) {
			factors = append(factors, f)
		}
	}
	return factors
}

// namesEach reports whether there are many values, and none of an even sample repeats the next or another.
func namesEach(values []string) bool {
	const sampled = 10_000
	seen := map[string]bool{}
	for i := 0; len(values) > 4*sampled && i+1 < len(values); i += len(values) / sampled {
		if seen[values[i]] || values[i] == values[i+1] {
			return false
		}
		seen[values[i]] = true
	}
	return len(seen) > 0
}

func (r *reading) isOfPath(name string) bool {
	ofPath := name == folderField || name == subfolderField || name == fileField ||
		formats.ColumnNumber(strings.TrimPrefix(name, wordField)) > 0
	return ofPath && !r.isTable() && !r.lists(name)
}

func (r *reading) isOneOf(name string, others ...string) bool {
	return len(delimited.Find(others, name)) > 0
}

// giveFields hands each text its levels of the factors.
func giveFields(texts []corpus.Text, factors []factor) {
	if len(factors) == 0 {
		return
	}
	names, values := make([]string, len(factors)), make([]string, len(factors)*len(texts))
	for j, f := range factors {
		names[j] = f.name
		for i := range texts {
			values[i*len(names)+j] = f.level(i)
		}
	}
	for i := range texts {
		texts[i].Fields = corpus.Fields{Names: names, Values: slices.Clip(values[i*len(names) : (i+1)*len(names)])}
	}
}

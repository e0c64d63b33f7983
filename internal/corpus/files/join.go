package files

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// names returns what a table of metadata may call a text, the most exact first: its value for a field
// that is named as the table's key, its ID, and its file.
func (r *reading) names(rec *record, field string) []string {
	f := rec.file
	if row, _ := rec.listed(field); row != nil || field != "" && f.keys.index(field) >= 0 {
		return []string{rec.field(field)}
	}
	if f.Format.Table {
		return []string{rec.own(cmp.Or(r.ID, formats.IDField))}
	}
	// A name may lack the first folders, such as that of the part.
	var names []string
	for steps := strings.Split(textfile.Unpacked(f.Name), "/"); len(steps) > 0; steps = steps[1:] {
		name := path.Join(steps...)
		names = append(names, name, strings.TrimSuffix(name, path.Ext(name)))
	}
	if rec.Document != nil {
		names = append([]string{rec.Fields[delimited.FoldName(field)], rec.Fields[formats.IDField]}, names...)
	}
	return names
}

func keyOf(name string) string {
	return foldSpelling(textfile.Unpacked(strings.ReplaceAll(name, `\`, "/")))
}

// rowsBy returns the rows by the names in a column. A row whose name has folders is found
// without the first of them too, and a number without its leading zeros.
func (t *metadataTable) rowsBy(column int) map[string][]*metadataRow {
	exact, short := map[string][]*metadataRow{}, map[string][]*metadataRow{}
	for i := range t.rows {
		if key := keyOf(t.rows[i].Cells[column]); key != "" {
			exact[key] = append(exact[key], &t.rows[i])
			if number := withoutZeros(key); number != key {
				short[number] = append(short[number], &t.rows[i])
			}
			for _, rest, more := strings.Cut(key, "/"); more; _, rest, more = strings.Cut(rest, "/") {
				short[rest] = append(short[rest], &t.rows[i])
			}
		}
	}
	for key, rows := range short {
		if exact[key] == nil && len(rows) == 1 {
			exact[key] = rows
		}
	}
	return exact
}

func partners(index map[string][]*metadataRow, names []string) []*metadataRow {
	for _, name := range names {
		if rows := index[keyOf(name)]; rows != nil {
			return rows
		}
	}
	for _, name := range names {
		if rows := index[withoutZeros(keyOf(name))]; rows != nil {
			return rows
		}
	}
	return nil
}

// bestKey returns the column that names most of some records, and how many. Numbers fit
// by chance, so one called file or id is preferred. The rival is a column that fits as
// well and pairs them otherwise, or -1.
func (t *metadataTable) bestKey(records []record, names func(*record) []string) (best, matched, rival int) {
	const sampled = 1000
	var most int
	var paired []*metadataRow
	rival = -1
	for column, name := range t.names {
		index, count, step := t.rowsBy(column), 0, 1+len(records)/sampled
		var rows []*metadataRow
		for i := 0; i < len(records); i += step {
			if found := partners(index, names(&records[i])); len(found) == 1 {
				count, rows = count+step, append(rows, found[0])
			}
		}
		weight := count
		if keyName.MatchString(name) {
			weight *= 2
		}
		if weight > most {
			best, matched, rival, most, paired = column, count, -1, weight, rows
		} else if weight == most && !slices.Equal(rows, paired) {
			rival = column
		}
	}
	return best, matched, rival
}

var keyName = regexp.MustCompile(`(?i)^((text|doc|document|xml)[ _:-]?)?id$|^(file|path)`)

// chooseKey settles the table's key, and returns what it calls each text.
func (r *reading) chooseKey(t *metadataTable) (names func(*record) []string, err error) {
	field := t.keyField()
	names = func(rec *record) []string { return r.names(rec, field) }
	if t.by != "" {
		names = func(rec *record) []string { return []string{rec.field(t.by)} }
	}
	if t.key < 0 {
		best, matched, rival := t.bestKey(r.records, names)
		shared := r.sharedKeys(t)
		if shared != nil && (matched == 0 || !keyName.MatchString(t.names[best])) {
			best, field, rival = shared[0], t.names[shared[0]], -1
		}
		for _, column := range shared {
			if r.isTable() && r.contradicts(t, column, best, names) {
				rival = column
			}
		}
		if rival >= 0 {
			return nil, fmt.Errorf("%s: the columns %q and %q both fit the texts' names; name the right one with `key`",
				t.path, t.names[best], t.names[rival])
		}
		t.key = best
	}
	if r.isTable() && !slices.ContainsFunc(r.records, func(rec record) bool { return names(&rec)[0] != "" }) {
		return nil, fmt.Errorf("%s needs the texts' ids to find their rows; name their column with the key `id`, "+
			"or a column that both tables have with `key`", t.path)
	}
	return names, nil
}

// sharedKeys returns the columns that the texts have as fields too, and that tell the table's rows apart.
func (r *reading) sharedKeys(t *metadataTable) (columns []int) {
	for column, name := range t.names {
		if t.by != "" || !r.any(name) || !r.isTable() && name == fileField {
			continue
		}
		index := t.rowsBy(column)
		fits := slices.ContainsFunc(r.values(name), func(value string) bool { return partners(index, []string{value}) != nil })
		if fits && 10*len(index) >= 9*len(t.rows) {
			columns = append(columns, column)
		}
	}
	return columns
}

// contradicts reports whether most texts have another value for a shared column than the row that a key gives them.
func (r *reading) contradicts(t *metadataTable, shared, key int, names func(*record) []string) bool {
	index, balance := t.rowsBy(key), 0
	for i, value := range r.values(t.names[shared]) {
		if rows := partners(index, names(&r.records[i])); rows != nil && withoutZeros(keyOf(rows[0].Cells[shared])) == withoutZeros(keyOf(value)) {
			balance--
		} else {
			balance++
		}
	}
	return balance > 0
}

// join gives each record its row of the metadata, and names those that find no partner.
func (r *reading) join(t *metadataTable) error {
	const shown = 10
	names, err := r.chooseKey(t)
	if err != nil {
		return err
	}
	index, used := t.rowsBy(t.key), map[*metadataRow]*record{}
	for i := range r.records {
		rec := &r.records[i]
		rows := partners(index, names(rec))
		if rows == nil {
			r.losses.AddUpTo(shown, "Texts without a row in "+filepath.Base(t.path), rec.place())
		}
		for _, row := range rows {
			if other := used[row]; other != nil && other.file != rec.file && other.file.Stem() == rec.file.Stem() && !rec.file.Format.Table {
				r.losses.Add("Files of one name that share a row of "+filepath.Base(t.path)+" (write their folders there to tell them apart)",
					rec.place())
			}
			if used[row] = rec; !slices.Equal(row.Cells, rows[0].Cells) {
				return textfile.Errorf(t.path, row.Line, "this row and line %d are both about %s; remove one, "+
					"or name a column of unique names with `key`", rows[0].Line, rec.place())
			}
		}
		rec.metadata = append(rec.metadata, rows[:min(1, len(rows))]...)
	}
	if names := names(&r.records[0]); len(used) == 0 {
		return fmt.Errorf("%s: no row has a text's name, such as %q, in the column %q; name the right column with `key`: it has %s",
			t.path, names[len(names)-1], t.names[t.key], strings.Join(t.names, ", "))
	}
	for i := range t.rows {
		if row := &t.rows[i]; used[row] == nil {
			r.losses.AddUpTo(shown, "Rows of "+filepath.Base(t.path)+" without a text", cmp.Or(row.Cells[t.key], fmt.Sprint("line ", row.Line)))
		}
	}
	return nil
}

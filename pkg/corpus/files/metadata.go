package files

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/delimited"
	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// Metadata is a table with a header and a row for each text, whose columns become fields.
type Metadata struct {
	Path string `yaml:"-"`
	// Key names the column that holds a file's name, with or without its folders and
	// extension, or the id of a row. The default is the column that fits most texts.
	Key string `yaml:"key,omitempty"`
	// Encoding is that of the table. The default is UTF-8.
	Encoding string `yaml:"encoding,omitempty"`
	// Separator stands between its cells. By default it is found.
	Separator string `yaml:"separator,omitempty"`
	// Sheet names the sheet to read, in a workbook that has several.
	Sheet string `yaml:"sheet,omitempty"`
}

type metadataTable struct {
	path  string
	names []string
	// columns gives each column's place by its folded name.
	columns map[string]int
	rows    []metadataRow
	// key is the place of the column that names the texts, or -1 until that is known.
	key int
}

type metadataRow struct {
	table *metadataTable
	delimited.Row
}

// read returns nil for no metadata.
func (m *Metadata) read(o *Options) (*metadataTable, error) {
	if m == nil {
		return nil, nil
	}
	separator, err := delimited.ParseSeparator(m.Separator)
	if err != nil {
		return nil, err
	}
	rows, err := delimited.Options{Encoding: m.Encoding, Separator: separator, Sheet: m.Sheet}.Open(m.Path)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	t := &metadataTable{path: m.Path, columns: map[string]int{}, key: -1}
	if m.Key == "" {
		_, err = rows.Header()
	} else if _, err = rows.Header(m.Key); err == nil {
		t.key = rows.Column(m.Key)
	}
	if err != nil {
		return nil, err
	}
	t.names = rows.Names()
	for i, name := range slices.Backward(t.names) {
		t.columns[delimited.FoldName(name)] = i
	}
	delete(t.columns, "")
	for rows.Next() {
		row := rows.Row()
		for i, cell := range row.Cells {
			row.Cells[i] = o.value(cell)
		}
		t.rows = append(t.rows, metadataRow{t, row})
	}
	return t, rows.Err()
}

// column returns the place of a field. It accepts a nil table.
func (t *metadataTable) column(name string) (int, bool) {
	if t == nil {
		return 0, false
	}
	at, has := t.columns[delimited.FoldName(name)]
	return at, has
}

// names returns what a table of metadata may call a text, the most exact first.
func (rec *record) names() []string {
	f := rec.file
	if f.format.table {
		return []string{rec.cell(idKey)}
	}
	// A name may lack the first folders, such as that of the part.
	var names []string
	for steps := strings.Split(textfile.Unpacked(f.name), "/"); len(steps) > 0; steps = steps[1:] {
		name := path.Join(steps...)
		names = append(names, name, strings.TrimSuffix(name, path.Ext(name)))
	}
	if rec.document != nil {
		names = append([]string{rec.fields[idKey]}, names...)
	}
	return names
}

func keyOf(name string) string {
	return foldValue(textfile.Unpacked(strings.ReplaceAll(plainNumber(name), `\`, "/")))
}

// index returns the rows by the names in a column. A row whose name has folders is found
// by the file's own name too.
func (t *metadataTable) index(column int) map[string][]*metadataRow {
	exact, short := map[string][]*metadataRow{}, map[string][]*metadataRow{}
	for i := range t.rows {
		if key := keyOf(t.rows[i].Cells[column]); key != "" {
			exact[key], short[path.Base(key)] = append(exact[key], &t.rows[i]), append(short[path.Base(key)], &t.rows[i])
		}
	}
	for key, rows := range short {
		if exact[key] == nil && len(rows) == 1 {
			exact[key] = rows
		}
	}
	return exact
}

func partners(index map[string][]*metadataRow, rec *record) []*metadataRow {
	for _, name := range rec.names() {
		if rows := index[keyOf(name)]; rows != nil {
			return rows
		}
	}
	return nil
}

// bestKey returns the column that names most of some records, and how many.
func (t *metadataTable) bestKey(records []record) (best, matched int) {
	const sampled = 1000
	for column := range t.names {
		index, count, step := t.index(column), 0, 1+len(records)/sampled
		for i := 0; i < len(records); i += step {
			if len(partners(index, &records[i])) == 1 {
				count += step
			}
		}
		if count > matched {
			best, matched = column, count
		}
	}
	return best, matched
}

// join gives each record its row of the metadata, and names those that find no partner.
func (r *reading) join() error {
	const shown = 10
	t := r.table
	if r.records[0].file.format.table && r.ID == "" && !slices.ContainsFunc(r.records, func(rec record) bool { return rec.cell(idKey) != "" }) {
		return fmt.Errorf("%s needs the texts' ids to find their rows; name their column with the key `id`", t.path)
	}
	if t.key < 0 {
		t.key, _ = t.bestKey(r.records)
	}
	index, used := t.index(t.key), map[*metadataRow]bool{}
	for i := range r.records {
		rec := &r.records[i]
		rows := partners(index, rec)
		if rows == nil {
			r.losses.addUpTo(shown, "Texts without a row in "+filepath.Base(t.path), rec.place())
		}
		for _, row := range rows {
			if rec.metadata, used[row] = rows[0], true; !slices.Equal(row.Cells, rows[0].Cells) {
				return textfile.Errorf(t.path, row.Line, "this row and line %d are both about %s; remove one, or name a column of unique names with `key`", rows[0].Line, rec.place())
			}
		}
	}
	if len(used) == 0 {
		return fmt.Errorf("%s: no row has a text's name, such as %q, in the column %q; name the right column with `key`: it has %s",
			t.path, r.records[0].names()[len(r.records[0].names())-1], t.names[t.key], strings.Join(t.names, ", "))
	}
	for i := range t.rows {
		if row := &t.rows[i]; !used[row] {
			r.losses.addUpTo(shown, "Rows of "+filepath.Base(t.path)+" without a text", cmp.Or(row.Cells[t.key], fmt.Sprint("line ", row.Line)))
		}
	}
	return nil
}

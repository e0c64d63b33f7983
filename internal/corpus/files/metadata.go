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

// Metadata is a table with a header and a row for each text, whose columns become fields.
type Metadata struct {
	Path string `yaml:"-"`
	// Key names the column that holds a file's name, with or without its folders and
	// extension, the id of a row, or a field of the same name that the texts have, such as
	// their speaker. The default is the column that fits most texts.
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

// keyField returns the name of the column that names the texts, or "". It accepts a nil table.
func (t *metadataTable) keyField() string {
	if t == nil || t.key < 0 {
		return ""
	}
	return t.names[t.key]
}

// names returns what a table of metadata may call a text, the most exact first. A field
// of the text's own that is named as the table's key comes before all.
func (rec *record) names(field string) []string {
	f := rec.file
	if f.Format.Table {
		if field != "" && f.hasKey {
			return []string{rec.cell(field)}
		}
		return []string{rec.cell(formats.IDField)}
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
	return foldValue(textfile.Unpacked(strings.ReplaceAll(plainNumber(name), `\`, "/")))
}

// index returns the rows by the names in a column. A row whose name has folders is found
// without the first of them too.
func (t *metadataTable) index(column int) map[string][]*metadataRow {
	exact, short := map[string][]*metadataRow{}, map[string][]*metadataRow{}
	for i := range t.rows {
		if key := keyOf(t.rows[i].Cells[column]); key != "" {
			exact[key] = append(exact[key], &t.rows[i])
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
	return nil
}

// bestKey returns the column that names most of some records, and how many. Numbers fit
// by chance, so one called file or id is preferred. The rival is a column that fits as
// well and pairs them otherwise, or -1.
func (t *metadataTable) bestKey(records []record) (best, matched, rival int) {
	const sampled = 1000
	var most int
	var paired []*metadataRow
	rival = -1
	for column, name := range t.names {
		index, count, step := t.index(column), 0, 1+len(records)/sampled
		var rows []*metadataRow
		for i := 0; i < len(records); i += step {
			if found := partners(index, records[i].names("")); len(found) == 1 {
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

// chooseKey settles the table's key, and returns the field of the texts that the user has named as that.
func (r *reading) chooseKey() (field string, err error) {
	t := r.table
	field = t.keyField()
	hasName := func(rec record) bool { return rec.names(field)[0] != "" }
	if r.records[0].file.Format.Table && r.ID == "" && !slices.ContainsFunc(r.records, hasName) {
		return "", fmt.Errorf("%s needs the texts' ids to find their rows; name their column with the key `id`, or a column that both tables have with `key`", t.path)
	}
	if t.key >= 0 {
		return field, nil
	}
	best, _, rival := t.bestKey(r.records)
	if rival >= 0 {
		return "", fmt.Errorf("%s: the columns %q and %q both fit the texts' names; name the right one with `key`", t.path, t.names[best], t.names[rival])
	}
	t.key = best
	return "", nil
}

// join gives each record its row of the metadata, and names those that find no partner.
func (r *reading) join() error {
	const shown = 10
	t := r.table
	field, err := r.chooseKey()
	if err != nil {
		return err
	}
	index, used := t.index(t.key), map[*metadataRow]*record{}
	for i := range r.records {
		rec := &r.records[i]
		rows := partners(index, rec.names(field))
		if rows == nil {
			r.losses.AddUpTo(shown, "Texts without a row in "+filepath.Base(t.path), rec.place())
		}
		for _, row := range rows {
			if other := used[row]; other != nil && other.file != rec.file && other.file.Stem() == rec.file.Stem() && !rec.file.Format.Table {
				r.losses.Add("Files of one name that share a row of "+filepath.Base(t.path)+" (write their folders there to tell them apart)", rec.place())
			}
			if rec.metadata, used[row] = rows[0], rec; !slices.Equal(row.Cells, rows[0].Cells) {
				return textfile.Errorf(t.path, row.Line, "this row and line %d are both about %s; remove one, or name a column of unique names with `key`", rows[0].Line, rec.place())
			}
		}
	}
	if names := r.records[0].names(field); len(used) == 0 {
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

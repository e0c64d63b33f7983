package files

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// Metadata is a table with a header and a row for each text, whose columns become fields.
type Metadata struct {
	Path string `yaml:"-"`
	// Key names the column that holds a file's name, with or without its folders and
	// extension, the id of a row, or a field of the same name that the texts have, such as
	// their speaker. The default is the column that fits most texts.
	Key string `yaml:"key,omitempty"`
	// By names the texts' field that holds the key's values, if it is called something else.
	By string `yaml:"by,omitempty"`
	// Encoding is that of the table. The default is UTF-8.
	Encoding string `yaml:"encoding,omitempty"`
	// Separator stands between its cells. By default it is found.
	Separator string `yaml:"separator,omitempty"`
	// Sheet names the sheet to read, in a workbook that has several.
	Sheet string `yaml:"sheet,omitempty"`
}

type metadataTable struct {
	header
	path, by string
	// line is that of the header.
	line int
	rows []metadataRow
	// key is the place of the column that names the texts, or -1 until that is known.
	key int
}

type metadataRow struct {
	table *metadataTable
	delimited.Row
}

func (r *reading) readMetadata() error {
	for _, m := range r.Metadata {
		t, err := m.read(&r.Options)
		if errors.Is(err, textfile.ErrEncoding) {
			return fmt.Errorf("%w, as in `metadata: {path: %s, encoding: windows-1252}`", err, filepath.Base(m.Path))
		} else if err != nil {
			return err
		}
		r.tables = append(r.tables, t)
	}
	return nil
}

func (m *Metadata) read(o *Options) (t *metadataTable, err error) {
	f := &formats.File{}
	if archive, inside := packed.Split(m.Path); inside != "" {
		r := &reading{Options: Options{NameEncoding: o.NameEncoding}}
		defer r.close()
		found, err := r.members(archive, inside)
		if len(found) != 1 {
			return nil, cmp.Or(err, fmt.Errorf("%s holds no table %s", archive, inside))
		}
		f = &found[0].File
	}
	f.Path, f.Encoding, t = m.Path, m.Encoding, &metadataTable{path: m.Path, by: m.By, key: -1}
	reader := formats.Reader{Separator: m.Separator, Sheet: m.Sheet}
	return t, reader.WithTable(f, func(rows *delimited.Reader) error { return t.fill(rows, m.Key, o) })
}

func (t *metadataTable) fill(rows *delimited.Reader, key string, o *Options) (err error) {
	if key == "" {
		_, err = rows.Header()
	} else if _, err = rows.Header(key); err == nil {
		t.key = rows.Column(key)
	}
	if err != nil {
		return err
	}
	t.names, t.line = rows.Names(), rows.Row().Line
	for rows.Next() {
		row := rows.Row()
		for i, cell := range row.Cells {
			row.Cells[i] = o.value(cell)
		}
		t.rows = append(t.rows, metadataRow{t, row})
	}
	return rows.Err()
}

// column returns the place of a field.
func (t *metadataTable) column(name string) (int, bool) {
	at := t.index(name)
	return at, at >= 0 && name != ""
}

// keyField returns the name of the column that names the texts, or "".
func (t *metadataTable) keyField() string { return formats.Item(t.names, t.key) }

// lists reports whether a table of metadata has a field.
func (r *reading) lists(name string) bool {
	return slices.ContainsFunc(r.tables, func(t *metadataTable) bool { return name != "" && t.index(name) >= 0 })
}

// checkMetadata refuses a field that is asked for and has two meanings: two columns of one table, or two
// tables that disagree. A document's own field gives way to the metadata, with a warning.
func (r *reading) checkMetadata() error {
	for _, name := range r.wanted() {
		for _, t := range r.tables {
			if found := delimited.Find(t.names, name); len(found) > 1 {
				return textfile.Errorf(t.path, t.line, "%d columns are named %q; give each column a name of its own", len(found), name)
			}
		}
		for i := 0; i < len(r.records) && r.lists(name); i++ {
			if err := r.checkAgreement(&r.records[i], name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reading) checkAgreement(rec *record, name string) error {
	earlier, where := rec.own(name), rec.place()
	for _, row := range rec.metadata {
		column, has := row.table.column(name)
		if !has || column == row.table.key || row.Cells[column] == "" {
			continue
		}
		if value := row.Cells[column]; earlier != "" && FoldValue(value) != FoldValue(earlier) {
			if rec.file.Format.Table || where != rec.place() {
				return textfile.Errorf(row.table.path, row.Line, "the %s is %.40q here and %.40q in %s; rename one of the two columns",
					name, value, earlier, where)
			}
			r.losses.Add("Texts whose own "+name+" gives way to that in "+filepath.Base(row.table.path), where)
		}
		earlier, where = row.Cells[column], filepath.Base(row.table.path)
	}
	return nil
}

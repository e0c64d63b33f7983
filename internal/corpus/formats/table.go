package formats

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// rowFunc takes the wanted cells of a row, in the order that they were asked for.
type rowFunc func(line int, cells []string)

// WithTable passes on the rows of a file of separated values, or of a workbook.
func (r *Reader) WithTable(f *File, use func(*delimited.Reader) error) error {
	separator, err := delimited.ParseSeparator(r.Separator)
	if err != nil {
		return err
	}
	// The commas in one column of prose separate nothing.
	if separator == 0 && r.Unlabelled && textfile.Ext(f.Path) == ".tsv" {
		separator = '\t'
	}
	return f.WithBytes(func(content io.Reader) error {
		table, err := delimited.Options{Encoding: f.Encoding, Separator: separator, Sheet: r.Sheet}.Read(content, f.Path)
		if err != nil {
			return err
		}
		defer table.Close()
		return use(table)
	})
}

// Columns are those to read from a table.
type Columns struct {
	// Keys are names, or numbers from 1. The key "" gives empty cells.
	Keys []string
	// Others adds the table's other columns to the Keys, up to MaxFields of them.
	Others bool
}

// MaxFields is how many columns are read without being asked for.
const MaxFields = 200

// Scan passes on the cells of some columns.
func (r *Reader) Scan(f *File, wanted *Columns, yield rowFunc) error {
	if f.Format.Name == "jsonl" {
		return scanJSON(f, wanted, yield)
	}
	return r.WithTable(f, func(table *delimited.Reader) error { return r.scanRows(table, f, wanted, yield) })
}

func (r *Reader) scanRows(table *delimited.Reader, f *File, wanted *Columns, yield rowFunc) error {
	columns, err := r.findColumns(table, f, wanted.Keys)
	if err != nil {
		return err
	}
	for column := 0; wanted.Others && column < min(table.Width(), MaxFields); column++ {
		if name := Item(table.Names(), column); !slices.Contains(columns, column) && (name != "" || table.Names() == nil) {
			columns, wanted.Keys = append(columns, column), append(wanted.Keys, cmp.Or(name, strconv.Itoa(column+1)))
		}
	}
	if table.Names() == nil {
		for _, title := range table.Titles() {
			r.Losses.Add("Rows above the table left out as titles", f.Place(title.Line))
		}
	}
	var room []string // for many rows at a time
	for table.Next() {
		row := table.Row()
		for i := 0; r.Blanks && i < table.EmptyRows(); i++ {
			yield(row.Line-table.EmptyRows()+i, make([]string, len(columns)))
		}
		if slices.Equal(row.Cells, table.Names()) {
			r.Losses.Add("Rows left out for repeating the header", f.Place(row.Line))
			continue
		}
		if len(room) < len(columns) {
			room = make([]string, 64*len(columns))
		}
		cells := room[:len(columns):len(columns)]
		room = room[len(columns):]
		for i, column := range columns {
			if column >= len(row.Cells) {
				return table.Errorf("there is no column %d: the table has %d", column+1, len(row.Cells))
			}
			cells[i] = Item(row.Cells, column)
		}
		yield(row.Line, cells)
	}
	return table.Err()
}

// findColumns reads the header, if any, and returns each key's column from 0, or -1.
func (r *Reader) findColumns(table *delimited.Reader, f *File, keys []string) ([]int, error) {
	names := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == "" || ColumnNumber(key) > 0 })
	hasHeader := len(names) > 0 || startsWithHeader(table.Preview())
	if r.Header != nil {
		hasHeader = *r.Header
	} else if hasHeader && len(names) == 0 {
		r.Losses.Add("Rows taken for a header (set `header` to true or false to settle it)", f.Place(table.Preview()[0].Line))
	}
	if !hasHeader && len(names) > 0 {
		return nil, textfile.Errorf(f.Path, 0, "a table without a header has no column %q; number the columns from 1, as in `text: 2`", names[0])
	}
	if hasHeader {
		if _, err := table.Header(names...); err != nil {
			return nil, fmt.Errorf("%w; the keys `text`, `label` and `group` take a column's name, or its number from 1, and `label: "+
				"none` reads texts without labels", err)
		}
	}
	columns := make([]int, len(keys))
	for i, key := range keys {
		if columns[i] = ColumnNumber(key) - 1; columns[i] < 0 && key != "" {
			columns[i] = table.Column(key)
		}
	}
	return columns, nil
}

// ColumnNumber returns the number that a key spells, or 0.
func ColumnNumber(key string) int {
	number, _ := strconv.Atoi(key)
	return max(0, number)
}

// startsWithHeader reports whether the first row names the columns. None of its
// cells recurs below, as a label would, and either one is a usual name for a column
// or all are short where the rows below are long.
func startsWithHeader(rows []delimited.Row) bool {
	if len(rows) == 0 {
		return false
	}
	first := rows[0].Cells
	var lengths []int
	for _, row := range rows[1:] {
		if slices.Equal(row.Cells, first) {
			continue
		}
		for column, cell := range first {
			if cell != "" && Item(row.Cells, column) == cell {
				return false
			}
		}
		lengths = append(lengths, longest(row.Cells))
	}
	const longestName = 30
	short := len(first) > 1 && len(lengths) > 0 && longest(first) <= longestName && 2*longest(first) < slices.Min(lengths)
	return short || slices.ContainsFunc(first, func(cell string) bool { return RoleOf(cell) != NoRole })
}

func longest(cells []string) int {
	return len(slices.MaxFunc(cells, func(a, b string) int { return len(a) - len(b) }))
}

// Keys returns the names of a table's columns, or their numbers, and settles its Header. Named means that
// the user calls a column by name, and alone that she wants no labels.
func (r *Reader) Keys(f *File, named, alone bool) (keys []string, err error) {
	if f.Format.Name == "jsonl" {
		text, err := f.allText()
		if err == nil {
			err = eachJSON(f, text, func(int, any) error { return nil })
		}
		return jsonKeys(f, text), err
	}
	err = r.WithTable(f, func(table *delimited.Reader) error {
		keys = r.headerKeys(table.Preview(), named)
		// Above a column of prose with commas, its name looks like a title.
		if titles := table.Titles(); alone && len(titles) == 1 && RoleOf(titles[0].Cells[0]) == TextRole && !startsWithHeader(table.Preview()) {
			keys, r.Header = titles[0].Cells[:1], nil
		}
		return nil
	})
	return keys, err
}

func (r *Reader) headerKeys(rows []delimited.Row, named bool) []string {
	if len(rows) == 0 {
		return nil
	}
	hasHeader := named || startsWithHeader(rows)
	if r.Header != nil {
		hasHeader = *r.Header
	}
	keys := make([]string, len(rows[0].Cells))
	for i, name := range rows[0].Cells {
		unique := slices.Index(rows[0].Cells, name) == i && !slices.Contains(rows[0].Cells[i+1:], name)
		if keys[i] = name; !hasHeader || name == "" || !unique || ColumnNumber(name) > 0 {
			keys[i] = strconv.Itoa(i + 1)
		}
	}
	if !hasHeader || slices.ContainsFunc(keys, func(key string) bool { return ColumnNumber(key) > 0 }) {
		r.Header = &hasHeader
	}
	return keys
}

// Item returns a list's entry, or "".
func Item(list []string, i int) string {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i]
}

// Role is what a column's name suggests that it holds.
type Role int

// The roles of columns.
const (
	NoRole Role = iota
	TextRole
	LabelRole
	// PersonRole is the label where nothing else is, and otherwise the group.
	PersonRole
	GroupRole
	PartRole
	IDRole
	DateRole
	LatitudeRole
	LongitudeRole
	PlaceRole
	PairRole
)

// RoleOf knows the usual names of columns in English, French, Spanish and German.
func RoleOf(name string) Role {
	const longestName = 40
	if len(name) > longestName {
		return NoRole
	}
	folded := delimited.FoldName(name[strings.LastIndex(name, ".")+1:])
	stems := []string{folded}
	for _, suffix := range []string{"id", "name", "title", "code"} {
		stems = append(stems, strings.TrimSuffix(folded, suffix))
	}
	for i, names := range []string{
		TextRole: "text texts content body sentence utterance transcript essay tweet message excerpt passage texte phrase contenu " +
			"texto frase contenido satz inhalt",
		LabelRole: "label labels class category variety dialect region l1 nativelanguage register genre gender sex authorgender " +
			"target classe catégorie variété dialecte étiquette clase categoría variedad dialecto etiqueta klasse kategorie varietät dialekt",
		PersonRole: "author speaker writer translator user username participant informant auteur locuteur traducteur autor hablante " +
			"traductor sprecher übersetzer",
		GroupRole: "group book title work novel document doc source file filename groupe livre titre grupo libro título obra " +
			"gruppe buch titel werk",
		PartRole:      "split part set partition subset",
		IDRole:        "id index no nr number",
		DateRole:      "year date année año fecha jahr datum",
		LatitudeRole:  "lat latitude latitud breite breitengrad",
		LongitudeRole: "lon long lng longitude longitud länge längengrad",
		PlaceRole:     "coordinates coords latlon latlong latlng coordonnées coordenadas koordinaten",
		PairRole:      "pair segment seg sent item paire segmento paar",
	} {
		known := strings.Fields(names)
		if slices.ContainsFunc(stems, func(stem string) bool { return slices.Contains(known, stem) }) {
			return Role(i)
		}
	}
	return NoRole
}

package feature

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/file/numbers"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/table"
)

// keyedRows is a user's table of numbers.
type keyedRows struct {
	names []string
	// key names the column of the keys.
	key  string
	keys []string
	rows map[string][]float64
}

func (x *Extractor) readTable() (*keyedRows, error) {
	t, err := numbers.Read(x.TableFile.Path, x.TableFile.Encoding)
	if err != nil {
		return nil, err
	}
	key, owner := max(0, t.Column("document", "id")), t.Column("corpus")
	if x.Key != "" {
		key = t.Column(x.Key)
	}
	if key < 0 {
		return nil, fmt.Errorf("%s has no column %q, but %s; correct `key`", t.Path, x.Key, corpus.Some(t.Header))
	}
	if owner >= 0 && len(t.Rows) > 0 {
		if _, err := t.Number(t.Rows[0], owner); err == nil { // the counts of the word corpus
			owner = -1
		}
	}
	columns, err := x.tableColumns(t, key, owner)
	if err != nil {
		return nil, err
	}
	k := &keyedRows{key: t.Header[key], rows: map[string][]float64{}}
	for _, column := range columns {
		k.names = append(k.names, table.Unprotect(t.Header[column]))
	}
	for _, row := range t.Rows {
		if owner >= 0 && row.Cells[owner] != x.Corpus.Name {
			continue
		}
		id, values := table.Unprotect(row.Cells[key]), make([]float64, len(columns))
		if k.rows[id] != nil {
			return nil, t.Errorf(row, "%s has a second row; keep one", id)
		}
		for i, column := range columns {
			values[i], err = t.Number(row, column)
			if err != nil {
				return nil, fmt.Errorf("%w; fill it in, or list the features under `columns`", err)
			}
		}
		k.keys, k.rows[id] = append(k.keys, id), values
	}
	return k, nil
}

// tableColumns returns those that the set lists, or else all that have a name and identify nothing.
func (x *Extractor) tableColumns(t *numbers.Table, key, owner int) (columns []int, err error) {
	for _, name := range x.Columns {
		if columns = append(columns, t.Column(name)); t.Column(name) < 0 {
			return nil, fmt.Errorf("%s has no column %q, but %s; correct `columns`", t.Path, name, corpus.Some(t.Header))
		}
	}
	if columns != nil {
		return columns, nil
	}
	for column, name := range t.Header {
		if column != key && column != owner && name != "" && !isIndex(t, column) {
			columns = append(columns, column)
		}
	}
	if columns == nil {
		return nil, fmt.Errorf("%s has no features, but only %s", t.Path, corpus.Some(t.Header))
	}
	return columns, nil
}

// isIndex finds the row numbers that R and pandas add on each round trip. In a sorted table they give the class away.
func isIndex(t *numbers.Table, column int) bool {
	const fewestRows = 10
	first := table.Cell{Text: t.Rows[0].Cells[column]}.Float()
	counts := len(t.Rows) >= fewestRows && (first == 0 || first == 1)
	for i := 0; i < len(t.Rows) && counts; i++ {
		counts = table.Cell{Text: t.Rows[i].Cells[column]}.Float() == first+float64(i)
	}
	return counts || strings.HasPrefix(t.Header[column], "Unnamed: ") || t.Header[column] == "...1"
}

// tableRows gives a document its own row, or else the mean of its texts' rows by their lengths.
func tableRows(ctx context.Context, x *Extractor, documents []design.Document) (names []string, rows [][]float64, err error) {
	k, tableErr := x.readTable()
	c, corpusErr := x.Corpus.Load(ctx)
	if err := cmp.Or(tableErr, corpusErr); err != nil {
		return nil, nil, err
	}
	owners := c.Owners()
	known := map[string]bool{}
	for _, text := range slices.Concat(c.Texts, x.Corpus.Disputed) {
		known[k.keyOf(&text)] = true
	}
	var missing []string
	byDocument := false
	for _, d := range documents {
		if k.rows[d.ID] != nil && !known[d.ID] && isCut(d.ID) {
			rows, byDocument = append(rows, k.rows[d.ID]), true
			continue
		}
		row, lacking, whole := k.meanOf(d, owners)
		if !whole {
			return nil, nil, fmt.Errorf("%s has no row for %s, which is only a part of a text; keep texts whole with `documents: {}`, "+
				"or give a row to each document that `isogloss export` lists", x.TableFile.Name, cmp.Or(d.ID, "a passage"))
		}
		rows, missing = append(rows, row), append(missing, lacking...)
	}
	unknown := slices.DeleteFunc(k.keys, func(key string) bool { return known[key] || byDocument })
	return k.names, rows, cmp.Or(x.mismatch(missing, unknown), x.checkLeak(k.names, rows, documents))
}

// checkLeak refuses a column that is the label, the number or a coordinate itself, as in a table that still has its metadata.
func (x *Extractor) checkLeak(names []string, rows [][]float64, documents []design.Document) error {
	for column, name := range names {
		equal, values := true, map[float64]bool{}
		for i := 0; i < len(documents) && equal; i++ {
			d, value := &documents[i], rows[i][column]
			answers := []float64{table.Cell{Text: d.Label}.Float()}
			if d.Value != nil {
				answers = []float64{d.Value.Number, d.Value.Place.Latitude, d.Value.Place.Longitude}
			}
			equal, values[value] = slices.Contains(answers, value), true
		}
		if len(values) > 1 && equal || x.Columns == nil && codesLabel(rows, column, documents) {
			return fmt.Errorf("the column %q of %s holds what is to be predicted; list the features under `columns`", name, x.TableFile.Name)
		}
	}
	return nil
}

// codesLabel reports whether a column has one value for each class, not all the same, and too many rows for that to be chance.
func codesLabel(rows [][]float64, column int, documents []design.Document) bool {
	const fewestPerClass = 10
	codes, varies := map[string]float64{}, false
	for i, d := range documents {
		value := rows[i][column]
		if code, seen := codes[d.Label]; seen && code != value {
			return false
		}
		codes[d.Label], varies = value, varies || value != rows[0][column]
	}
	return varies && len(documents) >= fewestPerClass*len(codes)
}

// keyOf returns a text's ID or its field of the key's name, whichever the table has. A file's name may lack its extension.
func (k *keyedRows) keyOf(text *corpus.Text) string {
	field := ""
	if i := slices.IndexFunc(text.Fields.Names, func(name string) bool { return strings.EqualFold(name, k.key) }); i >= 0 {
		field = text.Fields.Values[i]
	}
	if field != "" && (k.rows[field] != nil || k.rows[text.ID] == nil) {
		return field
	}
	if stem := strings.TrimSuffix(text.ID, path.Ext(text.ID)); k.rows[text.ID] == nil && k.rows[stem] != nil {
		return stem
	}
	return text.ID
}

// isCut tells the ID of a document that was cut from that of a group or a class.
func isCut(id string) bool { return strings.Contains(id, "#") }

func (k *keyedRows) meanOf(d design.Document, owners []*corpus.Text) (mean []float64, missing []string, whole bool) {
	var texts []*corpus.Text
	held := map[*corpus.Text]int{}
	for _, sentence := range d.Sentences {
		if held[owners[sentence]]++; held[owners[sentence]] == 1 {
			texts = append(texts, owners[sentence])
		}
	}
	lengths := make([]float64, len(texts))
	for i, text := range texts {
		if held[text] < len(text.Sentences) {
			return nil, nil, false
		}
		for _, sentence := range text.Sentences {
			lengths[i] += float64(len(sentence) + 1)
		}
	}
	mean, total := make([]float64, len(k.names)), floats.Sum(lengths)
	for i, text := range texts {
		if key := k.keyOf(text); k.rows[key] == nil {
			missing = append(missing, key)
		} else {
			floats.AddScaled(mean, lengths[i]/total, k.rows[key])
		}
	}
	return mean, missing, true
}

func (x *Extractor) mismatch(missing, unknown []string) error {
	switch name := x.TableFile.Name; {
	case missing != nil && len(unknown) > 0:
		return fmt.Errorf("%s has no row for %s, but rows for %s; its `key` must be a field of the texts, "+
			"or hold their IDs as `isogloss export` lists them", name, corpus.Some(missing), corpus.Some(unknown))
	case missing != nil:
		return fmt.Errorf("%s has no row for %s; add one for every text", name, corpus.Some(missing))
	case len(unknown) > 0 && x.Unknown != "ignore":
		return fmt.Errorf("%s has rows for %s, which corpus %s lacks or leaves out; remove them, or give the set `unknown: ignore`",
			name, corpus.Some(unknown), x.Corpus.Name)
	}
	return nil
}

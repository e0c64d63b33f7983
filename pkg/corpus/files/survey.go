package files

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/file/delimited"
)

// Findings are what Survey made of a path.
type Findings struct {
	// Options and Roots read the corpus, with every guess spelled out.
	Options Options
	Roots   []Root
	Format  string
	Files   int
	// Arrived counts the rows or documents of each root's part, those left out too.
	Arrived map[corpus.Part]int
	// Columns is nil for documents.
	Columns []Column
	// Fields are what may label or group documents. It is nil for tables.
	Fields []string
	Corpus *corpus.Corpus
}

// Survey reads a path, guessing the options that were not given.
func Survey(given Options, path string) (*Findings, error) {
	roots := []Root{{Path: path}}
	look := &reading{Options: given}
	defer look.close()
	files, err := look.list(roots)
	if err != nil {
		return nil, err
	}
	if len(files) == 1 && files[0].format.name == "text" && given.Format == "" && given.Unit == "" && files[0].path == path {
		given.Format = "csv" // one document is no corpus, and spreadsheets save tables as .txt
		return Survey(given, path)
	}
	found := &Findings{Options: given, Roots: partRoots(path, files), Format: files[0].format.name, Files: len(files)}
	if files[0].format.table {
		if found.Columns, err = look.guessColumns(files); err != nil {
			return nil, err
		}
		found.Options = look.Options
	}
	r := &reading{Options: found.Options}
	if found.Corpus, err = r.read(found.Roots); err != nil {
		return nil, err
	}
	if found.Options, found.Arrived = r.Options, r.arrived; found.Columns == nil {
		found.Fields = r.fieldNames()
	}
	return found, nil
}

// partRoots spells out the two parts of a folder, if each is one file or folder in it.
func partRoots(path string, files []*file) []Root {
	var roots []Root
	for _, f := range files {
		top := f.path
		for range strings.Count(f.name, "/") {
			top = filepath.Dir(top)
		}
		root := Root{Path: top, Part: corpus.Test}
		if f.part == corpus.Train {
			root.Part = corpus.Train
		}
		if f.part != "" && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	if len(roots) != 2 || roots[0].Path == roots[1].Path || roots[0].Part == roots[1].Part {
		return []Root{{Path: path}}
	}
	slices.SortFunc(roots, func(a, b Root) int { return cmp.Compare(b.Part, a.Part) }) // train first
	return roots
}

// columnKeys returns the names of a table's columns, or their numbers.
func (r *reading) columnKeys(f *file) (keys []string, err error) {
	if f.format.name == "jsonl" {
		return jsonKeys(f)
	}
	err = r.withTable(f, func(table *delimited.Reader) error {
		keys = r.headerKeys(table.Preview())
		return nil
	})
	return keys, err
}

func (o *Options) headerKeys(rows []delimited.Row) []string {
	if len(rows) == 0 {
		return nil
	}
	named := o.Text != "" && columnNumber(o.Text) == 0 || o.Label != "" && o.Label != noField && columnNumber(o.Label) == 0
	hasHeader := named || startsWithHeader(rows)
	if o.Header != nil {
		hasHeader = *o.Header
	}
	keys := make([]string, len(rows[0].Cells))
	for i, name := range rows[0].Cells {
		unique := slices.Index(rows[0].Cells, name) == i && !slices.Contains(rows[0].Cells[i+1:], name)
		if keys[i] = name; !hasHeader || name == "" || !unique || columnNumber(name) > 0 {
			keys[i] = strconv.Itoa(i + 1)
		}
	}
	if !hasHeader || slices.ContainsFunc(keys, func(key string) bool { return columnNumber(key) > 0 }) {
		o.Header = &hasHeader
	}
	return keys
}

// jsonKeys returns the keys of the first rows, since any one row may lack some.
func jsonKeys(f *file) ([]string, error) {
	const sampled = 100
	var keys []string
	rows := 0
	err := eachJSON(f, func(_ int, row any) error {
		if rows++; rows <= sampled {
			keys = append(keys, keysOf(row)...)
		}
		return nil
	})
	slices.Sort(keys)
	return slices.Compact(keys), err
}

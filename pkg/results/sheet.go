package results

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

// Sheet is a CSV file whose rows are of one type. A field's tag names its column, and may
// give decimals or digits: `column:"weight" decimals:"4"`. An empty cell is a float's NaN.
// A file may lack a column that is tagged optional.
type Sheet[Row any] struct {
	// Name is the file's name in an experiment's folder.
	Name string
	Declaration
	// without names optional columns that are not written.
	without []string
}

// Source is where sheets are read from: a Folder of a tree, or an Output.
type Source interface {
	// open returns a file's unpacked content, or nil if there is no such file.
	open(name string) (io.Reader, error)
	declaration(name string) Declaration
	// Damaged says which file an error is about, and what to do.
	Damaged(name string, err error) error
}

// Add puts the rows into an output.
func (s Sheet[Row]) Add(o *Output, rows []Row) { s.AddAll(o, slices.Values(rows)) }

// AddAll is Add for rows that need not all be in memory.
func (s Sheet[Row]) AddAll(o *Output, rows iter.Seq[Row]) { s.addAt(gzip.DefaultCompression, o, rows) }

func (s Sheet[Row]) addAt(level int, o *Output, rows iter.Seq[Row]) {
	o.Files = append(o.Files, File{Name: s.Name, Declaration: s.Declaration,
		Data: packAt(level, s.Name, func(out io.Writer) { encode(out, rows, s.without...) })})
}

// Table returns rows as the file would hold them.
func (s Sheet[Row]) Table(rows []Row) *table.Table {
	header, cells := cellsOf(slices.Values(rows))
	t := table.New(header...)
	for line := range cells {
		t.Rows = append(t.Rows, slices.Clone(line))
	}
	return t
}

// Read returns all rows, and none if the source lacks the file.
func (s Sheet[Row]) Read(from Source) (rows []Row, err error) {
	err = s.Each(from, func(row Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// Each visits one row after another.
func (s Sheet[Row]) Each(from Source, visit func(Row) error) error {
	file, err := from.open(s.Name)
	if file != nil {
		err = decode(file, visit)
	}
	if err != nil {
		return from.Damaged(s.Name, err)
	}
	return nil
}

// Folder is a folder of a tree, such as an experiment's.
type Folder struct {
	Tree *Tree
	Path string
}

// In returns a folder of the tree.
func (t *Tree) In(folder string) Folder { return Folder{t, t.Locate(folder)} }

// Has reports whether the folder has a file.
func (f Folder) Has(name string) bool { return f.Tree.Has(f.find(name)) }

// find returns a file's name in the tree. The predictions of places lie under Local.
func (f Folder) find(name string) string {
	private := path.Join(Local, f.Path, name)
	if name == predictions.Name && f.Tree.Has(private) {
		return private
	}
	return path.Join(f.Path, name)
}

func (f Folder) open(name string) (io.Reader, error) {
	if !f.Has(name) {
		return nil, nil
	}
	return f.Tree.unpacked(f.find(name))
}

func (f Folder) declaration(name string) Declaration {
	return f.Tree.Manifest.Roles[f.find(name)]
}

// Damaged implements Source.
func (f Folder) Damaged(name string, err error) error {
	return fmt.Errorf("%s: %w; run the spec again to restore the file", f.Tree.location(f.find(name)), err)
}

// file returns the zero File if there is none of that name.
func (o *Output) file(name string) File {
	return lists.Find(o.Files, func(f File) bool { return f.Name == name })
}

func (o *Output) declaration(name string) Declaration { return o.file(name).Declaration }

func (o *Output) open(name string) (io.Reader, error) {
	if o.file(name).Name == "" {
		return nil, nil
	}
	data, err := o.file(name).content()
	if err != nil {
		return nil, err
	}
	return unpack(name, data)
}

// Table returns a CSV file that the output has.
func (o *Output) Table(name string) (*table.Table, error) {
	text, err := o.open(name)
	if text == nil {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	return table.ReadCSV(text)
}

// Damaged implements Source.
func (o *Output) Damaged(name string, err error) error { return fmt.Errorf("%s: %w", name, err) }

// Package formats reads the texts and fields of one file, and knows nothing of labels.
//
// A document (plain text, Word, CoNLL-U, TEI) gives [Text] values, and a table (CSV, TSV,
// workbook, JSON Lines) gives cells.
package formats

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Format is a way of storing texts.
type Format struct {
	Name       string
	extensions []string
	// Table is set where rows carry their own labels.
	Table bool
	// Read passes on the texts of a document.
	Read func(*Reader, *File, func(Text)) error
}

// Reader says how files are read.
type Reader struct {
	Language, Separator, Sheet string
	Header                     *bool
	// Named means that the user named the format, and Unlabelled that a table may be prose alone.
	Named, Unlabelled bool
	// Lines makes each line of plain text a text, and Blanks keeps the empty lines and rows.
	Lines, Blanks bool
	// Fields are those that must have one value in a text, which is cut where they change.
	Fields []string
	Losses *Tally
}

// Text is a text as its file gives it.
type Text struct {
	Line int
	ID   string
	// Running is empty where the file gave sentences.
	Running string
	// Document is nil for rows and lines.
	*Document
}

// Document is what only CoNLL-U and TEI have.
type Document struct {
	// Source names the document that the text is only a piece of.
	Source string
	// Fields holds its metadata by folded name.
	Fields map[string]string
	// Each of Sentences has an entry in Tags and in Lemmas.
	Sentences []string
	Tags      []corpus.Tagged
	Lemmas    []string
}

// IDField holds the name that a document or a row gives itself.
const IDField = "id"

func known() []Format {
	return []Format{
		{"xlsx", []string{".xlsx", ".xlsm"}, true, nil},
		{"docx", []string{".docx"}, false, (*Reader).readWord},
		{"text", []string{".txt", ".text", ".md", ""}, false, (*Reader).readPlain},
		{"csv", []string{".csv", ".tsv", ".tab"}, true, nil},
		{"jsonl", []string{".jsonl", ".ndjson", ".json"}, true, nil},
		{"conllu", []string{".conllu", ".conll", ".conllup", ".cupt"}, false, (*Reader).readCoNLLU},
		{"tei", []string{".xml", ".tei"}, false, (*Reader).readTEI},
	}
}

// Names returns the formats that a user may name. Word's and Excel's files always
// go by their extensions.
func Names() []string { return []string{"conllu", "csv", "jsonl", "tei", "text", "tsv"} }

// Of returns the format of a name or, if that is empty, of an extension.
func Of(name, ext string) (Format, bool) {
	for _, f := range known() {
		if f.Name == name || (name == "" || !slices.Contains(Names(), f.Name)) && slices.Contains(f.extensions, ext) {
			return f, true
		}
	}
	return Format{}, false
}

// Unknown returns the error for a file of no known format.
func Unknown(path string) error {
	remedy := "give it the extension of its format, or name that with the key `format`: one of " + strings.Join(Names(), ", ")
	switch textfile.Ext(path) {
	case ".xls", ".ods", ".numbers":
		remedy = "save it as .xlsx, or the sheet as CSV (UTF-8)"
	case ".doc", ".odt", ".rtf", ".pages":
		remedy = "save it as .docx or as plain text (UTF-8)"
	case ".pdf", ".epub", ".html", ".htm":
		remedy = "save it as plain text (UTF-8)"
	case ".tar", ".tgz", ".7z", ".rar", ".xz":
		remedy = "unpack it and name the folder"
	}
	return fmt.Errorf("%s: cannot read a %s file; %s", path, textfile.Ext(path), remedy)
}

// File is a file of a corpus, on disk or in an archive.
type File struct {
	Path   string
	Member *zip.File
	// Name is the path below the root, with slashes.
	Name string
	// ID starts the IDs of the file's texts. A lone file's name is no part of it, so
	// that translations in two files get the same IDs.
	ID       string
	Size     int64
	Format   Format
	Encoding string
}

// Stem returns the file's name without folders and extensions.
func (f *File) Stem() string {
	base := textfile.Unpacked(path.Base(f.Name))
	return strings.TrimSuffix(base, path.Ext(base))
}

// IDOf names one of a file's texts.
func (f *File) IDOf(unit string, number int) string {
	return strings.TrimSpace(f.ID + " " + unit + " " + strconv.Itoa(number))
}

// WithBytes passes on the file's content as it is stored.
func (f *File) WithBytes(use func(io.Reader) error) (err error) {
	var content io.ReadCloser
	if f.Member != nil {
		content, err = f.Member.Open()
	} else {
		content, err = os.Open(f.Path)
	}
	if err != nil {
		return err
	}
	defer content.Close()
	return use(content)
}

// WithText passes on the file's content as text.
func (f *File) WithText(use func(*textfile.Reader) error) error {
	return f.WithBytes(func(content io.Reader) error {
		text, err := textfile.NewReader(content, f.Path, f.Encoding)
		if err != nil {
			return err
		}
		return use(text)
	})
}

func (f *File) allText() (all string, err error) {
	err = f.WithText(func(text *textfile.Reader) error {
		all, err = text.All(f.Size)
		return err
	})
	return all, err
}

// Place names a line for a reader of the results, without an absolute path.
func (f *File) Place(line int) string {
	if line == 0 {
		return f.Name
	}
	return fmt.Sprintf("%s line %d", f.Name, line)
}

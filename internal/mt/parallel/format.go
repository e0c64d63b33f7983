package parallel

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// formats names the format of each extension that promises both sides, and not plain lines.
var formats = map[string]string{
	".tmx": "tmx", ".po": "po", ".pot": "po", ".tsv": "table", ".csv": "table", ".tab": "table", ".zip": "table",
	".xlf": "xliff", ".xliff": "xliff", ".sdlxliff": "xliff", ".mqxliff": "xliff", ".mxliff": "xliff",
}

// formatOf takes a file of any other extension for a table.
func formatOf(name string) string { return cmp.Or(formats[textfile.Ext(name)], "table") }

var readers = map[string]func(*textfile.Reader, Text, emit) error{"tmx": readTMX, "xliff": readXLIFF, "po": readPO, "table": readTable}

// HoldsPairs reports whether a file's extension promises both sides.
func HoldsPairs(path string) bool {
	return formats[textfile.Ext(path)] != "" || delimited.IsWorkbook(path)
}

// IsCatalogue reports whether a file's extension is that of PO or XLIFF.
func IsCatalogue(path string) bool { return formatOf(path) == "po" || formatOf(path) == "xliff" }

func (t Text) readFile(out emit) error {
	if delimited.IsWorkbook(t.Path) {
		return t.readWorkbook(out)
	}
	return t.withText(func(text *textfile.Reader, encoding string) error {
		if err := CheckLines(text.Name(), ""); err != nil {
			return err
		}
		t.Encoding = encoding
		return readers[formatOf(text.Name())](text, t, out)
	})
}

// withText opens the file, or the member of an archive, in the encoding that is given or that a PO file states.
// Package textfile reads an XML file's declaration.
func (t Text) withText(use func(text *textfile.Reader, encoding string) error) error {
	file, err := packed.Text.Locate(t.Path, t.Member)
	if several, ok := errors.AsType[*packed.AmbiguousError](err); ok {
		return fmt.Errorf("%s: cannot tell which file holds the pairs; set `member` to one of %q (or give --member), "+
			"or unpack aligned files first", t.Path, several.Names)
	} else if err != nil {
		return err
	}
	defer file.Close()
	if t.Encoding == "" && formatOf(file.Name) == "po" {
		t.Encoding, err = poCharset(file)
		if err != nil {
			return err
		}
	}
	text, err := openText(file, t.Encoding)
	if err != nil {
		return err
	}
	return use(text, t.Encoding)
}

func openText(file *packed.File, encoding string) (*textfile.Reader, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	return textfile.NewReader(content, file.Name, encoding)
}

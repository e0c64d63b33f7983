package parallel

import (
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

type format struct {
	read func(*textfile.Reader, Text, emit) error
	// declared returns the encoding that a file states near its start. Tables state none.
	declared func(*storedFile) (string, error)
}

func formatOf(name string) (format, bool) {
	switch textfile.Ext(name) {
	case ".tmx":
		return format{readTMX, byDeclaration}, true
	case ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff":
		return format{readXLIFF, byDeclaration}, true
	case ".po", ".pot":
		return format{readPO, poCharset}, true
	case ".tsv", ".csv", ".tab", ".zip":
		return format{read: readTable}, true
	}
	return format{read: readTable}, false
}

// HoldsPairs reports whether a file's extension promises both sides, and not plain lines.
func HoldsPairs(path string) bool {
	_, known := formatOf(path)
	return known || delimited.IsWorkbook(path)
}

func (t Text) readFile(out emit) error {
	if delimited.IsWorkbook(t.Path) {
		return t.readWorkbook(out)
	}
	file, err := locate(t.Path, t.Member)
	if err != nil {
		return err
	}
	defer file.Close()
	format, known := formatOf(file.name)
	if err := CheckLines(file.name, ""); err != nil && !known {
		return err
	}
	if t.Encoding == "" && format.declared != nil {
		if t.Encoding, err = format.declared(file); err != nil {
			return err
		}
	}
	text, err := file.open(t.Encoding)
	if err != nil {
		return err
	}
	return format.read(text, t, out)
}

// byDeclaration leaves an XML file's encoding to package textfile, which reads the declaration.
func byDeclaration(*storedFile) (string, error) { return "", nil }

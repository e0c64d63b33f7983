package parallel

import (
	"io"
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

type format struct {
	read func(*textfile.Reader, Text, emit) error
	// declaration finds the encoding that a file states near its start.
	declaration string
}

func formatOf(name string) (format, bool) {
	const xmlDeclaration = `^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)`
	switch textfile.Ext(name) {
	case ".tmx":
		return format{readTMX, xmlDeclaration}, true
	case ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff":
		return format{readXLIFF, xmlDeclaration}, true
	case ".po", ".pot":
		return format{readPO, `"Content-Type:[^"]*charset=([\w.:-]*\d[\w.:-]*)`}, true
	case ".tsv", ".csv", ".tab", ".zip":
		return format{read: readTable}, true
	}
	return format{read: readTable}, false
}

// HoldsPairs reports whether a file's extension promises both sides, and not plain lines.
func HoldsPairs(path string) bool {
	_, known := formatOf(path)
	return known
}

func (t Text) readFile(out emit) error {
	file, err := locate(t.Path, t.Member)
	if err != nil {
		return err
	}
	defer file.Close()
	format, _ := formatOf(file.name)
	if t.Encoding == "" && format.declaration != "" {
		t.Encoding = declaredEncoding(file, format.declaration)
	}
	text, err := file.open(t.Encoding)
	if err != nil {
		return err
	}
	return format.read(text, t, out)
}

// declaredEncoding returns a legacy encoding that the file names. A byte-order mark
// settles the Unicode ones, and any fault shows when the file is read in earnest.
func declaredEncoding(file *storedFile, declaration string) string {
	text, err := file.open("latin1")
	if err != nil {
		return ""
	}
	start, _ := io.ReadAll(io.LimitReader(text, 16<<10))
	match := regexp.MustCompile(declaration).FindSubmatch(start)
	if match == nil || strings.HasPrefix(strings.ToLower(string(match[1])), "utf") {
		return ""
	}
	return string(match[1])
}

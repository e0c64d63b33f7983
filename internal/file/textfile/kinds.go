package textfile

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
)

// checkKind returns an error for the start of a file that no encoding would make plain text.
func checkKind(start []byte, name string) error {
	const plain = "save it as plain text (UTF-8)"
	switch starts := func(magic string) bool {
		return bytes.HasPrefix(bytes.TrimPrefix(start, []byte("\ufeff")), []byte(magic))
	}; {
	case starts(`{\rtf`):
		return errors.New("this is RTF, whatever its name says; " + plain + " (in TextEdit, Format > Make Plain Text)")
	case starts("%PDF-"):
		return errors.New("this is a PDF; export its text and " + plain)
	case starts("\xd0\xcf\x11\xe0"):
		return errors.New("this is an old or encrypted Word or Excel file; " + plain + ", or a sheet as CSV (UTF-8)")
	case !starts("PK\x03\x04"):
		return nil
	case Ext(name) == ".xlsx" || Ext(name) == ".ods":
		return errors.New("this is a workbook, and text is needed here; save the sheet as CSV (UTF-8)")
	case Ext(name) == ".docx" || Ext(name) == ".odt":
		return errors.New("this is a word processor's file, and text is needed here; " + plain)
	}
	return errors.New("this is a zip archive, a workbook or a Word file, whatever its name says; unpack it, or " + plain)
}

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)`)

// DeclaredEncoding returns the encoding that an XML file starts by naming, or "". One that
// can be read as ASCII is no UTF-16, whatever it says.
func DeclaredEncoding(start []byte) string {
	match := xmlDeclaration.FindSubmatch(start)
	if match == nil || isUnicode(string(match[1])) {
		return ""
	}
	return string(match[1])
}

func isUnicode(encoding string) bool { return strings.HasPrefix(strings.ToLower(encoding), "utf") }

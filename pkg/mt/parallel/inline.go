package parallel

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/pkg/file/xmlfile"
)

// segment returns the current element's text. Inline tags that wrap text keep it;
// those that hold the original document's codes are dropped.
func (x *xmlReader) segment() (string, error) {
	var text segmentText
	err := x.descend(func(token xml.Token) error {
		switch token := token.(type) {
		case xml.CharData:
			text.write(string(token))
		case xml.StartElement:
			switch token.Name.Local {
			case "ph", "x", "ut":
				text.placeholder = true
				return x.skip()
			case "bpt", "ept", "it":
				return x.skip()
			case "mrk":
				// Trados keeps tracked deletions in the text.
				if xmlfile.Attribute(token, "mtype") == "x-sdl-deleted" {
					return x.skip()
				}
			case "cp":
				if code, err := strconv.ParseUint(xmlfile.Attribute(token, "hex"), 16, 21); err == nil {
					text.write(string(rune(code)))
				}
			}
		}
		return nil
	})
	return strings.TrimSpace(text.String()), err
}

// segmentText keeps the words on both sides of a placeholder, often a line break, apart.
type segmentText struct {
	strings.Builder
	placeholder bool
}

func (s *segmentText) write(text string) {
	last, _ := utf8.DecodeLastRuneInString(s.String())
	first, _ := utf8.DecodeRuneInString(text)
	if s.placeholder && s.Len() > 0 && !unicode.IsSpace(last) && unicode.IsLetter(first) {
		s.WriteByte(' ')
	}
	s.placeholder = false
	s.WriteString(text)
}

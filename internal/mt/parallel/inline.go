package parallel

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// inlineText is the content of a <seg>, <source> or <target>.
type inlineText struct {
	text     string
	line     int
	segments []markedSegment
	// hasLooseWords is set where letters or digits stand outside the segments.
	hasLooseWords bool
}

// markedSegment is a <mrk mtype="seg"> of XLIFF 1.2.
type markedSegment struct {
	id, text string
	line     int
}

type inlineReader struct {
	*xmlReader
	inlineText
	written strings.Builder
	// apart keeps the words on both sides of a placeholder, often a line break, from fusing.
	apart, inSegment bool
}

// inline reads the current element. Inline tags that wrap text keep it; those that hold
// the original document's codes are dropped.
func (x *xmlReader) inline() (inlineText, error) {
	r := inlineReader{xmlReader: x, inlineText: inlineText{line: x.Line()}}
	err := x.descend(r.take)
	r.text = strings.TrimSpace(r.written.String())
	return r.inlineText, err
}

func (r *inlineReader) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.CharData:
		r.write(string(token))
	case xml.StartElement:
		switch token.Name.Local {
		case "ph", "x", "ut":
			r.apart = true
			return r.skip()
		case "bpt", "ept", "it":
			return r.skip()
		case "mrk":
			return r.mark(token)
		case "cp":
			if code, err := strconv.ParseUint(xmlfile.Attribute(token, "hex"), 16, 21); err == nil {
				r.write(string(rune(code)))
			}
		}
	}
	return nil
}

func (r *inlineReader) mark(element xml.StartElement) error {
	kind := xmlfile.Attribute(element, "mtype")
	if kind == "x-sdl-deleted" {
		return r.skip() // Trados keeps tracked deletions in the text
	}
	if kind != "seg" || r.inSegment {
		return nil
	}
	from, line := r.written.Len(), r.Line()
	r.inSegment, r.apart = true, true
	err := r.descend(r.take)
	r.inSegment = false
	r.segments = append(r.segments, markedSegment{xmlfile.Attribute(element, "mid"), strings.TrimSpace(r.written.String()[from:]), line})
	return err
}

func (r *inlineReader) write(text string) {
	last, _ := utf8.DecodeLastRuneInString(r.written.String())
	first, _ := utf8.DecodeRuneInString(text)
	leans := unicode.IsSpace(last) || strings.ContainsRune("-'’", last)
	if r.apart && r.written.Len() > 0 && !leans && unicode.IsLetter(first) {
		r.written.WriteByte(' ')
	}
	r.apart = false
	r.written.WriteString(text)
	r.hasLooseWords = r.hasLooseWords || !r.inSegment && strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
}

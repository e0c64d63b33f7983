package formats

import (
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// speakerField is the attribute of <sp> and <u>. Asking for it makes each speech a text.
const speakerField = "who"

type teiReader struct {
	*xmlfile.Reader
	options  *Reader
	file     *File
	yield    func(Text)
	count    int
	bySpeech bool
}

// readTEI gives a text for each <TEI> element, of which a <teiCorpus> has several.
func (r *Reader) readTEI(f *File, yield func(Text)) error {
	return f.WithText(func(text *textfile.Reader) error {
		t := teiReader{xmlfile.NewReader(text), r, f, yield, 0, slices.Contains(r.Fields, speakerField)}
		found, err := t.documents()
		if err == nil && !found {
			err = textfile.Errorf(f.Path, 0, "this XML has no <TEI> element with a <text>; convert it to TEI or plain text, "+
				"or move it out of the corpus")
		}
		return err
	})
}

func (t *teiReader) documents() (found bool, err error) {
	var fields map[string]string
	for {
		token, err := t.Token()
		if errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return found, err
		}
		element, _ := token.(xml.StartElement)
		switch name := element.Name.Local; {
		case name == "TEI" || name == "TEI.2":
			if fields = (map[string]string{}); xmlfile.Attribute(element, "id") != "" {
				fields[IDField] = xmlfile.Attribute(element, "id")
			}
		case name == "teiHeader" && fields != nil:
			err = t.header(fields)
		case name == "text" && fields != nil:
			found, err = true, t.body(fields)
			fields = nil
		}
		if err != nil {
			return found, err
		}
	}
}

// header keeps the text of the first element of each name, or else its key or ident.
func (t *teiReader) header(fields map[string]string) error {
	type open struct {
		element xml.StartElement
		start   int
	}
	const longestValue = 500
	var text strings.Builder
	for stack := []open{{}}; len(stack) > 0; {
		token, err := t.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			text.WriteByte(' ')
			stack = append(stack, open{token, text.Len()})
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			top, name := stack[len(stack)-1], delimited.FoldName(token.Name.Local)
			stack = stack[:len(stack)-1]
			if inside := text.String()[top.start:]; fields[name] == "" && len(inside) <= longestValue {
				if value := headerValue(top.element, inside); value != "" {
					fields[name] = value
				}
			}
		}
	}
	return nil
}

func headerValue(element xml.StartElement, inside string) string {
	value := strings.Join(strings.Fields(inside), " ")
	for _, attribute := range []string{"key", "ident", "value", "when", "target"} {
		if value == "" {
			value = strings.TrimPrefix(xmlfile.Attribute(element, attribute), "#")
		}
	}
	return value
}

// emit passes on a <text> or a speech.
func (t *teiReader) emit(e *teiElement, fields map[string]string) {
	if t.bySpeech {
		fields = maps.Clone(fields)
		fields[speakerField] = speakers(xmlfile.Attribute(e.StartElement, speakerField))
	}
	t.count++
	rec := Text{Line: e.line, ID: t.file.IDOf("text", t.count), Document: &Document{Fields: fields}}
	e.text.fill(&rec, t.options.Language)
	t.yield(rec)
}

// speakers spells the pointers "#a #b" of a shared speech as several labels. A name such as "Mrs Dale" stays whole.
func speakers(who string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.Join(strings.Fields(who), " "), " #", ","), "#")
}

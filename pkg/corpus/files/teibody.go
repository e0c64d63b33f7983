package files

import (
	"encoding/xml"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/pkg/file/xmlfile"
)

// body reads a <text> element: the words of the author or speaker, as first written.
func (t *teiReader) body(fields map[string]string) error {
	var text prose
	line := t.Line()
	for stack := []xml.StartElement{{}}; len(stack) > 0; {
		token, err := t.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.write(string(token))
		case xml.StartElement:
			if isEditorial(token.Name.Local, stack[len(stack)-1].Name.Local) {
				if _, err := t.Text(); err != nil {
					return err
				}
				continue
			}
			if t.isSpeech(token) {
				text.take() // what stands between speeches is nobody's
				line = t.Line()
			}
			stack = append(stack, token)
			text.open(token)
		case xml.EndElement:
			element := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if text.close(element); t.isSpeech(element) {
				t.emit(&text, fields, xmlfile.Attribute(element, speakerField), line)
			}
		}
	}
	if !t.bySpeech {
		t.emit(&text, fields, "", line)
	}
	return nil
}

func (t *teiReader) isSpeech(element xml.StartElement) bool {
	return t.bySpeech && (element.Name.Local == "sp" || element.Name.Local == "u")
}

// isEditorial reports whether an element holds something other than the text itself.
func isEditorial(name, parent string) bool {
	switch name {
	case "front", "back", "head", "trailer", "note", "fw", "del", "rdg", "speaker", "stage", "castList",
		"figure", "desc", "gap", "incident", "kinesic", "vocal", "linkGrp", "spanGrp":
		return true
	case "corr", "reg", "expan":
		return parent == "choice"
	}
	return false
}

// prose gathers running text, with single spaces and a blank line after each block.
type prose struct {
	text strings.Builder
	// pending is the white space that goes before the next character.
	pending string
	// joined is set while white space is only the layout of the XML.
	joined bool
}

func (p *prose) write(data string) {
	for _, r := range data {
		if unicode.IsSpace(r) {
			p.separate(" ")
			continue
		}
		if !p.joined && p.text.Len() > 0 {
			p.text.WriteString(p.pending)
		}
		p.text.WriteRune(r)
		p.pending, p.joined = "", false
	}
}

func (p *prose) separate(space string) {
	if len(space) > len(p.pending) {
		p.pending = space
	}
}

func (p *prose) open(element xml.StartElement) {
	p.bound(element, "left")
	if element.Name.Local == "w" {
		p.separate(" ")
	}
}

func (p *prose) close(element xml.StartElement) { p.bound(element, "right") }

func (p *prose) bound(element xml.StartElement, side string) {
	switch element.Name.Local {
	case "p", "ab", "s", "lg", "sp", "u", "div", "item", "row", "opener", "closer":
		p.pending, p.joined = "\n\n", false
	case "l", "lb", "pb", "cb", "cell":
		p.separate(" ")
	}
	join := xmlfile.Attribute(element, "join")
	p.joined = p.joined || join == side || join == "both" || xmlfile.Attribute(element, "break") == "no"
}

func (p *prose) take() string {
	text := p.text.String()
	*p = prose{}
	return text
}

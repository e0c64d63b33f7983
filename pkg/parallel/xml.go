package parallel

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/isogloss/isogloss/pkg/textfile"
)

// MaxNesting is the deepest nesting of XML elements. Translation files reach about 12.
const MaxNesting = 200

// xmlReader walks a document. It knows XML's and HTML's named characters, and never
// expands or fetches what a DOCTYPE declares, so a file cannot grow while it is read.
type xmlReader struct {
	name    string
	decoder *xml.Decoder
	depth   int
}

// readXML checks the root element and hands it to visit.
func readXML(text *textfile.Reader, root string, visit func(*xmlReader, xml.StartElement) error) error {
	x := &xmlReader{name: text.Name(), decoder: xml.NewDecoder(text)}
	x.decoder.Entity = xml.HTMLEntity
	// The text is UTF-8 by now, whatever its declaration says.
	x.decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for found := false; ; {
		token, err := x.next()
		if errors.Is(err, io.EOF) {
			if !found {
				return x.errorf("there is no <%s> element; is the file's extension right?", root)
			}
			return nil
		} else if err != nil {
			return err
		}
		if element, opens := token.(xml.StartElement); opens {
			if found = true; element.Name.Local != root {
				return x.errorf("the document is <%s>, not <%s>; is the file's extension right?", element.Name.Local, root)
			}
			if err := visit(x, element); err != nil {
				return err
			}
		}
	}
}

func (x *xmlReader) line() int {
	line, _ := x.decoder.InputPos()
	return line
}

func (x *xmlReader) errorf(format string, args ...any) error {
	return textfile.Errorf(x.name, x.line(), format, args...)
}

func (x *xmlReader) next() (xml.Token, error) {
	token, err := x.decoder.Token()
	if syntax, isSyntax := errors.AsType[*xml.SyntaxError](err); isSyntax {
		if strings.Contains(syntax.Msg, "entity") {
			return nil, x.errorf("%.80s; write & as &amp;, and spell out entities that a DOCTYPE declares, which are never expanded", syntax.Msg)
		}
		return nil, x.errorf("the XML is not well formed (%.200s); export the file again", syntax.Msg)
	}
	switch token.(type) {
	case xml.StartElement:
		if x.depth++; x.depth > MaxNesting {
			return nil, x.errorf("elements nest deeper than the limit of %d", MaxNesting)
		}
	case xml.EndElement:
		x.depth--
	}
	return token, err
}

// descend reads to the end of the current element. visit sees each element inside it,
// except those inside one that visit has itself read to its end.
func (x *xmlReader) descend(visit func(xml.Token) error) error {
	for depth := x.depth; x.depth >= depth; {
		token, err := x.next()
		if err != nil {
			return err
		}
		if err := visit(token); err != nil {
			return err
		}
	}
	return nil
}

// elements is descend for those who only care where elements start.
func (x *xmlReader) elements(visit func(xml.StartElement) error) error {
	return x.descend(func(token xml.Token) error {
		if element, opens := token.(xml.StartElement); opens {
			return visit(element)
		}
		return nil
	})
}

func (x *xmlReader) skip() error {
	return x.descend(func(xml.Token) error { return nil })
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

package parallel

import (
	"encoding/xml"
	"errors"
	"io"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// xmlReader walks a document an element at a time.
type xmlReader struct {
	*xmlfile.Reader
	name  string
	depth int
}

// readXML checks the root element and hands it to visit.
func readXML(text *textfile.Reader, root string, visit func(*xmlReader, xml.StartElement) error) error {
	x := &xmlReader{Reader: xmlfile.NewReader(text), name: text.Name()}
	for found := false; ; {
		token, err := x.next()
		if errors.Is(err, io.EOF) {
			if !found {
				return x.Errorf("there is no <%s> element; is the file's extension right?", root)
			}
			return nil
		} else if err != nil {
			return err
		}
		if element, opens := token.(xml.StartElement); opens {
			if found = true; element.Name.Local != root {
				return x.Errorf("the document is <%s>, not <%s>; is the file's extension right?", element.Name.Local, root)
			}
			if err := visit(x, element); err != nil {
				return err
			}
		}
	}
}

func (x *xmlReader) next() (xml.Token, error) {
	token, err := x.Token()
	switch token.(type) {
	case xml.StartElement:
		x.depth++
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

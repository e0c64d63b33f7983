package parallel

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// node is an element, or text if it has no name, with its place in the file:
// the start tag is [start:opened] and the end tag [closing:end].
type node struct {
	xml.StartElement
	text                              string
	line, start, opened, closing, end int
	parent                            *node
	children                          []*node
	// kept marks text and segments that are not to be translated.
	kept bool
}

// readXML checks the root element, and visits each outermost element that has one of some names once it is whole.
// Only those hold their children, so that a file need not fit in memory.
func readXML(text *textfile.Reader, root string, names []string, visit func(*node) error) error {
	reader, found := xmlfile.NewReader(text), false
	var open, unit *node
	for {
		start := reader.Offset()
		token, err := reader.Token()
		switch {
		case errors.Is(err, io.EOF) && !found:
			return reader.Errorf("there is no <%s> element; is the file's extension right?", root)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if open == nil && token.Name.Local != root {
				return reader.Errorf("the document is <%s>, not <%s>; is the file's extension right?", token.Name.Local, root)
			}
			open, found = &node{StartElement: token, line: reader.Line(), start: start, opened: reader.Offset(), parent: open}, true
			if unit != nil {
				open.parent.children = append(open.parent.children, open)
			} else if slices.Contains(names, token.Name.Local) {
				unit = open
			}
		case xml.CharData:
			if unit != nil {
				open.children = append(open.children, &node{text: string(token)})
			}
		case xml.EndElement:
			open.closing, open.end = start, reader.Offset()
			if open == unit {
				if err := visit(unit); err != nil {
					return err
				}
				unit = nil
			}
			open = open.parent
		}
	}
}

// attribute returns "" for an element that is missing.
func (n *node) attribute(name string) string {
	if n == nil {
		return ""
	}
	return xmlfile.Attribute(n.StartElement, name)
}

// inherited returns the nearest value of any of some attributes, in the element or around it.
func (n *node) inherited(names ...string) string {
	for ; n != nil; n = n.parent {
		for _, name := range names {
			if value := n.attribute(name); value != "" {
				return value
			}
		}
	}
	return ""
}

func (n *node) child(name string) *node {
	return lists.Find(n.children, func(child *node) bool { return child.Name.Local == name })
}

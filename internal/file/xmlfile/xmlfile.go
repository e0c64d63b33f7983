// Package xmlfile streams the tokens of an XML file within limits on nesting and entities.
//
// It knows XML's and HTML's entities and those that the file declares itself. It
// never opens another file or address, whatever the DOCTYPE names.
package xmlfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// MaxDepth is the deepest nesting of elements.
const MaxDepth = 256

// Reader yields tokens, and errors that name the file and the line.
type Reader struct {
	name    string
	decoder *xml.Decoder
	growth  *growthGuard
	depth   int
}

// NewReader reads XML from text, whose encoding outranks the XML declaration's.
func NewReader(text *textfile.Reader) *Reader {
	growth := newGrowthGuard(text)
	decoder := xml.NewDecoder(growth)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return &Reader{name: text.Name(), decoder: decoder, growth: growth}
}

// Token returns the next token, or io.EOF. The next call overwrites its bytes.
func (r *Reader) Token() (xml.Token, error) {
	token, err := r.decoder.Token()
	switch token := token.(type) {
	case xml.StartElement:
		if r.depth++; r.depth > MaxDepth {
			return nil, r.Errorf("elements are nested deeper than the limit of %d", MaxDepth)
		}
	case xml.EndElement:
		r.depth--
	case xml.Directive:
		err = r.declare(string(token))
	}
	return token, r.locate(err)
}

func (r *Reader) locate(err error) error {
	if _, located := errors.AsType[*textfile.Error](err); err == nil || located || errors.Is(err, io.EOF) {
		return err
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if strings.Contains(syntax.Msg, "entity") {
			return r.Errorf("%s; write & as &amp;, or declare the entity's text in this file (other files are not read)", syntax.Msg)
		}
		if strings.Contains(syntax.Msg, "illegal character code") {
			return r.Errorf("the XML is not well formed: %s; delete that control character, which may be written as &#…;", syntax.Msg)
		}
		return r.Errorf("the XML is not well formed: %s", syntax.Msg)
	}
	return r.Errorf("%w", err)
}

// Text consumes the element that has just started, and returns all text inside it.
func (r *Reader) Text() (string, error) {
	var text strings.Builder
	for depth := r.depth; r.depth >= depth; {
		token, err := r.Token()
		if err != nil {
			return "", err
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	return text.String(), nil
}

// Name returns the file's name.
func (r *Reader) Name() string { return r.name }

// Line returns the line on which the last token ends.
func (r *Reader) Line() int {
	line, _ := r.decoder.InputPos()
	return line
}

// Offset returns where the last token ends, in bytes of the decoded text.
func (r *Reader) Offset() int { return int(r.decoder.InputOffset()) }

// Errorf returns an error at the current line.
func (r *Reader) Errorf(format string, args ...any) error {
	return textfile.Errorf(r.name, r.Line(), format, args...)
}

// Attribute returns the value of an element's attribute in any namespace, or "".
func Attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

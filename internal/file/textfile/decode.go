package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/isogloss/isogloss/internal/file/packed"
)

// ErrEncoding marks bytes that are no text in the encoding in force.
var ErrEncoding = errors.New("save the file as UTF-8, or give its encoding with the `encoding` key, such as windows-1252 or utf-16le")

// CheckEncoding returns an error unless name is empty or an encoding that Open knows.
func CheckEncoding(name string) error {
	_, err := lookUp(name)
	return err
}

// Decoder returns a function that reads a word of a file which is not all text. Bytes that do
// not fit the encoding stay in UTF-8, and become U+FFFD in any other.
func Decoder(encoding string) (func(string) string, error) {
	found, err := lookUp(encoding)
	if err != nil || found == unicode.UTF8 {
		return func(word string) string { return word }, err
	}
	decoder := found.NewDecoder()
	return func(word string) string {
		text, _ := decoder.String(word) // it replaces what it cannot read
		return text
	}, nil
}

func lookUp(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		found, _ = ianaindex.IANA.Encoding(name) // DOS's code pages, which the web does not use
	}
	if found == nil {
		return nil, fmt.Errorf("unknown encoding %q; use a name such as utf-8, utf-16le, windows-1252, latin1, macintosh, "+
			"koi8-r or shift_jis", name)
	}
	return found, nil
}

func decoded(raw *bufio.Reader, name, encodingName string) (io.Reader, error) {
	_, _ = raw.Peek(1) // fills the buffer; an error comes again when the text is read
	start, _ := raw.Peek(raw.Buffered())
	encodingName = cmp.Or(encodingName, DeclaredEncoding(start))
	declared, err := lookUp(encodingName)
	if err = cmp.Or(checkKind(start, name), err); err != nil {
		return nil, err
	}
	check := &checker{name: name, line: 1, encoding: "UTF-8"}
	// The UTF-8 decoder would replace bad bytes, so the checker must see them raw.
	var decoder transform.Transformer = transform.Nop
	if declared != unicode.UTF8 {
		decoder = declared.NewDecoder()
		check.encoding, check.replaces = encodingName, !isUnicode(encodingName)
	}
	if check.replaces {
		decoder = transform.Chain(&notUTF8{encoding: encodingName}, decoder)
	}
	text := transform.NewReader(raw, transform.Chain(unicode.BOMOverride(decoder), check))
	return &locatedReader{text, name}, nil
}

// checker passes valid text through and counts its lines.
type checker struct {
	transform.NopResetter
	name, encoding string
	// replaces is set where the decoder writes U+FFFD for bytes that it cannot read.
	replaces bool
	line     int
}

func (c *checker) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	n, _, err := encoding.UTF8Validator.Transform(dst, src, atEOF)
	var fault string
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		fault = fmt.Sprintf("byte 0x%02X is not UTF-8", src[n])
	}
	if at := bytes.IndexByte(src[:n], 0); at >= 0 {
		n, fault = at, "a NUL byte: this is not plain "+c.encoding+" text"
	}
	if c.replaces {
		if at := bytes.IndexRune(src[:n], utf8.RuneError); at >= 0 {
			n, fault = at, "these bytes are not "+c.encoding
		}
	}
	c.line += bytes.Count(src[:n], []byte{'\n'})
	if fault != "" {
		err = Errorf(c.name, c.line, "%s; %w", fault, ErrEncoding)
	}
	return n, n, err
}

// notUTF8 refuses UTF-8, which a legacy encoding would read without complaint as other
// letters. Text in such an encoding is next to never valid UTF-8 past its first accent.
type notUTF8 struct {
	transform.NopResetter
	encoding string
	// valid counts the bytes beyond ASCII while all are UTF-8. It is -1 after one that is not.
	valid int
}

func (u *notUTF8) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	const proof = 64
	if u.valid < 0 {
		return transform.Nop.Transform(dst, src, atEOF)
	}
	n, _, err := encoding.UTF8Validator.Transform(dst, src, atEOF)
	for _, b := range src[:n] {
		u.valid += int(b >> 7)
	}
	switch {
	case u.valid >= proof || u.valid > 0 && atEOF && err == nil:
		return 0, 0, fmt.Errorf("this file is UTF-8, not %s; save all the files as UTF-8, and name no encoding or utf-8", u.encoding)
	case errors.Is(err, encoding.ErrInvalidUTF8):
		u.valid = -1
		return transform.Nop.Transform(dst, src, atEOF)
	}
	return n, n, err
}

// locatedReader adds the file's name to the errors of the stream beneath.
type locatedReader struct {
	io.Reader
	name string
}

func (l *locatedReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	if _, located := errors.AsType[*Error](err); !located {
		err = &Error{Name: l.name, Err: packed.Advised(err)}
	}
	return n, err
}

// Package textfile turns a file or stream into checked UTF-8 text.
//
// Input may be packed with gzip or bzip2. It is UTF-8 unless a byte-order mark, the caller or
// an XML declaration names another encoding, in that order. Nothing is guessed: bytes that do
// not fit the encoding are an [Error] with the file and the line.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
)

const bufferSize = 64 << 10

// Reader yields text as UTF-8. Use either Read or Scan on it, not both.
type Reader struct {
	name string
	text *bufio.Reader
	file io.Closer
	lineState
}

// Open opens a text file. An empty encoding means UTF-8.
func Open(path, encoding string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(file, path, encoding)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.file = file
	return r, nil
}

// NewReader reads a stream, which errors call by the given name.
func NewReader(stream io.Reader, name, encoding string) (*Reader, error) {
	raw, err := packed.Text.Unpack(stream)
	if _, located := errors.AsType[*Error](err); located {
		return nil, err // the stream is itself a Reader
	} else if err != nil {
		return nil, &Error{Name: name, Err: packed.Advised(err)}
	}
	text, err := decoded(bufio.NewReader(raw), name, encoding)
	if err != nil {
		return nil, &Error{Name: name, Err: err}
	}
	return &Reader{name: name, text: bufio.NewReaderSize(text, bufferSize)}, nil
}

// Name returns the path or name that the reader was given.
func (r *Reader) Name() string { return r.name }

// Read yields the text with its line ends as they are.
func (r *Reader) Read(p []byte) (int, error) { return r.text.Read(p) }

// Start returns the first bytes that are still to be read. A fault among them comes again when reading gets there.
func (r *Reader) Start() []byte {
	start, _ := r.text.Peek(bufferSize)
	return start
}

// Close closes the file, if Open opened one.
func (r *Reader) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// ReadLines returns a file's lines, blank ones too.
func ReadLines(path, encoding string) ([]string, error) {
	r, err := Open(path, encoding)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Lines()
}

// ReadAll returns a file's text, with LF after every line.
func ReadAll(path, encoding string) (string, error) {
	r, err := Open(path, encoding)
	if err != nil {
		return "", err
	}
	defer r.Close()
	return r.All(0)
}

// All returns the remaining text, with LF after every line. It makes room for a likely size.
func (r *Reader) All(size int64) (string, error) {
	var text strings.Builder
	text.Grow(int(min(size, MaxLine)) + 1)
	for r.Scan() {
		text.Write(r.Bytes())
		text.WriteByte('\n')
	}
	return text.String(), r.Err()
}

// Ext returns a path's extension in lower case, looking past ".gz" and ".bz2".
func Ext(path string) string { return strings.ToLower(filepath.Ext(Unpacked(path))) }

// Unpacked returns a path without ".gz" or ".bz2".
func Unpacked(path string) string {
	if ext := filepath.Ext(path); strings.EqualFold(ext, ".gz") || strings.EqualFold(ext, ".bz2") {
		return strings.TrimSuffix(path, ext)
	}
	return path
}

// Error is a fault at a place in a file.
type Error struct {
	Name string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line int
	Err  error
}

// Errorf returns an [Error] that reads "name:line: message".
func Errorf(name string, line int, format string, args ...any) error {
	return &Error{Name: name, Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

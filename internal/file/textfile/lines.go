package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// MaxLine is the longest line in bytes: twenty times War and Peace.
const MaxLine = 64 << 20

type lineState struct {
	line   []byte
	number int
	// long holds a line that outgrew the read buffer.
	long []byte
	// macLines is the unread part of a file whose lines end in CR.
	macLines []byte
	err      error
}

// Scan moves to the next line and reports whether there is one. Only LF ends a
// line, and a CR before it is dropped, so stray CRs and Unicode separators never
// shift aligned files. In a file without any LF, as old Macs save it, CR does.
func (r *Reader) Scan() bool {
	if len(r.macLines) == 0 && !r.readLine() {
		return false
	}
	if len(r.macLines) > 0 {
		r.line, r.macLines, _ = bytes.Cut(r.macLines, []byte{'\r'})
	}
	r.number++
	return true
}

func (r *Reader) readLine() bool {
	if r.err != nil {
		return false
	}
	line, err := r.text.ReadSlice('\n')
	if err != nil {
		if line, r.err = r.finishLine(line, err); len(line) == 0 {
			return false
		}
	}
	line, ended := bytes.CutSuffix(line, []byte{'\n'})
	if !ended && r.number == 0 {
		r.macLines = line
	}
	r.line = bytes.TrimSuffix(line, []byte{'\r'})
	return true
}

// finishLine completes a line that met the end of the buffer or of the text.
func (r *Reader) finishLine(part []byte, err error) ([]byte, error) {
	r.long = append(r.long[:0], part...)
	for errors.Is(err, bufio.ErrBufferFull) && len(r.long) <= MaxLine {
		part, err = r.text.ReadSlice('\n')
		r.long = append(r.long, part...)
	}
	if len(r.long) > MaxLine {
		return nil, r.lineTooLong()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return r.long, err
}

func (r *Reader) lineTooLong() error {
	return Errorf(r.name, r.number+1, "the line is longer than the limit of %d MiB; break it into several lines", MaxLine>>20)
}

// Bytes returns the current line. The next Scan overwrites it.
func (r *Reader) Bytes() []byte { return r.line }

// Text returns a copy of the current line.
func (r *Reader) Text() string { return string(r.line) }

// Line returns the number of the current line, from 1.
func (r *Reader) Line() int { return r.number }

// Err returns what stopped Scan, or nil at the end of the text.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Errorf returns an [Error] at the current line.
func (r *Reader) Errorf(format string, args ...any) error {
	return Errorf(r.name, r.number, format, args...)
}

// Lines returns all remaining lines, blank ones too.
func (r *Reader) Lines() ([]string, error) {
	var lines []string
	for r.Scan() {
		lines = append(lines, r.Text())
	}
	return lines, r.Err()
}

package vectorfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode/utf8"
)

// looksBinary tells word2vec's two formats apart, which share a header. Raw
// floats hold control bytes or invalid UTF-8 where a text file has digits.
func (r *reader) looksBinary() bool {
	start, _ := r.in.Peek(maxLineBytes)
	line, _, _ := bytes.Cut(bytes.TrimLeft(start, "\r\n"), []byte("\n"))
	if fields := appendFields(nil, bytes.TrimSpace(line)); len(fields) > r.space.Dimensions && isNumber(fields[len(fields)-1]) {
		return false
	}
	isControl := func(b byte) bool { return b < '\t' || b > '\r' && b < ' ' }
	return slices.ContainsFunc(start, isControl) || !utf8.Valid(start[:min(len(start), len(line)+1)]) || len(start) < maxLineBytes && !utf8.Valid(start)
}

// readBinary reads records of a word, a space and little-endian floats. The
// original program ends each with a newline, and gensim does not.
func (r *reader) readBinary() error {
	raw := make([]byte, 4*r.space.Dimensions)
	fill := func(vector []float32) error {
		for d := range vector {
			vector[d] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*d:]))
		}
		return nil
	}
	for {
		field, err := r.in.ReadSlice(' ')
		word := string(bytes.Trim(field, "\n "))
		if errors.Is(err, io.EOF) && word == "" {
			return nil
		}
		r.line++
		if err == nil {
			_, err = io.ReadFull(r.in, raw)
		}
		if err != nil {
			return fmt.Errorf("the binary file breaks off at word %d of %d (%w): fetch it again", r.words+1, r.declared, err)
		}
		if err := r.add(word, fill); err != nil {
			return err
		}
	}
}

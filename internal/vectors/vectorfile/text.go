package vectorfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// nextLine returns the next line that is not blank, or nothing at the end.
func (r *reader) nextLine() ([]byte, error) {
	for {
		line, err := r.in.ReadSlice('\n')
		if r.line++; errors.Is(err, bufio.ErrBufferFull) || r.line > 2*MaxWords {
			return nil, fmt.Errorf("a line of over %d KiB, or over %d lines: give a file with one word and its vector a line", maxLineBytes>>10, 2*MaxWords)
		}
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return nil, err
		}
		if r.line == 1 {
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
		}
		if line = bytes.TrimRight(line, " \t\r\n"); len(line) > 0 || ended {
			return line, nil
		}
	}
}

func (r *reader) readText() error {
	var fields [][]byte
	for {
		line, err := r.nextLine()
		if err != nil || len(line) == 0 {
			return err
		}
		fields = appendFields(fields[:0], line)
		if len(fields) == r.space.Dimensions && (line[0] == ' ' || line[0] == '\t') && isNumber(fields[0]) {
			r.words++ // the vector of a space, which no text has for a word
		} else if err := r.addFields(fields); err != nil {
			return err
		}
	}
}

// appendFields splits at ASCII spaces only: fastText has words with no-break spaces.
func appendFields(fields [][]byte, line []byte) [][]byte {
	start := 0
	for i := 0; i <= len(line); i++ {
		if i == len(line) || line[i] == ' ' || line[i] == '\t' {
			if i > start {
				fields = append(fields, line[start:i])
			}
			start = i + 1
		}
	}
	return fields
}

func (r *reader) addFields(fields [][]byte) error {
	if r.space.Dimensions == 0 {
		if err := r.setDimensions(len(fields) - 1); err != nil {
			return err
		}
	}
	// Some of GloVe's words hold spaces, as ". . ." does, so the vector is taken from the end.
	cut := len(fields) - r.space.Dimensions
	if cut < 1 || cut > 1 && bytes.ContainsRune(fields[cut-1], '.') && isNumber(fields[cut-1]) {
		return fmt.Errorf("%d numbers after the word, where %d are expected: correct or remove the line", len(fields)-1, r.space.Dimensions)
	}
	return r.add(string(bytes.Join(fields[:cut], []byte(" "))), func(vector []float32) error {
		for d, field := range fields[cut:] {
			value, err := strconv.ParseFloat(string(field), 32)
			if err != nil {
				return fmt.Errorf("%.40q is not a number: write numbers as in -0.25", field)
			}
			vector[d] = float32(value)
		}
		return nil
	})
}

func isNumber(field []byte) bool {
	_, err := strconv.ParseFloat(string(field), 64)
	return err == nil
}

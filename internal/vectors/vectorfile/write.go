package vectorfile

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// Format is a layout of word vectors.
type Format string

// The formats that can be written.
const (
	// Text is word2vec's text format and fastText's .vec.
	Text Format = "text"
	// Binary is word2vec's binary format.
	Binary Format = "binary"
	// GloVe is Text without the header.
	GloVe Format = "glove"
)

// FormatOf gives the format for a file name: Binary for .bin, GloVe for .glove
// and Text for any other ending, before an optional .gz.
func FormatOf(name string) (format Format, compressed bool) {
	name, compressed = strings.CutSuffix(strings.ToLower(name), ".gz")
	switch filepath.Ext(name) {
	case ".bin":
		return Binary, compressed
	case ".glove":
		return GloVe, compressed
	}
	return Text, compressed
}

// Save writes a file, whole or not at all, in the format that its name asks for.
func Save(name string, space *embedding.Space) error {
	if ending := strings.ToLower(filepath.Ext(name)); ending == ".bz2" || ending == ".zip" {
		return fmt.Errorf("%s: %s files are read but not written: end the name in .gz", name, ending)
	}
	file, err := atomicfile.Create(name, 0o666)
	if err != nil {
		return err
	}
	defer file.Discard()
	format, compressed := FormatOf(name)
	if err := Write(file, space, format, compressed); err != nil {
		return err
	}
	return file.Commit()
}

// Write writes vectors, with gzip if compressed. Every number reads back exactly.
func Write(w io.Writer, space *embedding.Space, format Format, compressed bool) error {
	if compressed {
		packed := gzip.NewWriter(w)
		if err := Write(packed, space, format, false); err != nil {
			return err
		}
		return packed.Close()
	}
	out := bufio.NewWriter(w)
	if format != GloVe {
		fmt.Fprintln(out, len(space.Words), space.Dimensions)
	}
	for i, word := range space.Words {
		if word == "" || strings.ContainsAny(word, " \t\r\n") {
			return fmt.Errorf("the word %.40q cannot stand in a vector file: join its parts with _", word)
		}
		if _, err := out.Write(appendRecord(out.AvailableBuffer(), word, space.Vector(i), format)); err != nil {
			return err
		}
	}
	return out.Flush()
}

func appendRecord(record []byte, word string, vector []float32, format Format) []byte {
	record = append(record, word...)
	if format == Binary {
		record = append(record, ' ')
	}
	for _, value := range vector {
		if format == Binary {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(value))
		} else {
			record = strconv.AppendFloat(append(record, ' '), float64(value), 'g', -1, 32)
		}
	}
	return append(record, '\n')
}

package vectorfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// Encode returns the content of a file in the format that its name asks for, before an optional .gz: word2vec's binary one
// for .bin, and else its text format, which is also fastText's. GloVe's, for .glove, is that without the header.
// Every number reads back exactly.
func Encode(name string, space *embedding.Space) ([]byte, error) {
	name, compressed := strings.CutSuffix(name, ".gz")
	var content []byte
	if path.Ext(name) != ".glove" {
		content = fmt.Appendln(nil, len(space.Words), space.Dimensions)
	}
	for i, word := range space.Words {
		if word == "" || strings.ContainsAny(word, " \t\r\n") {
			return nil, fmt.Errorf("the word %.40q cannot stand in a vector file: join its parts with _", word)
		}
		content = appendRecord(content, word, space.Vector(i), path.Ext(name) == ".bin")
	}
	if !compressed {
		return content, nil
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(content)
	err = cmp.Or(err, packer.Close())
	return packed.Bytes(), err
}

func appendRecord(record []byte, word string, vector []float32, raw bool) []byte {
	record = append(record, word...)
	if raw {
		record = append(record, ' ')
	}
	for _, value := range vector {
		if raw {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(value))
		} else {
			record = strconv.AppendFloat(append(record, ' '), float64(value), 'g', -1, 32)
		}
	}
	return append(record, '\n')
}

// Package vectorfile reads and writes word vectors in the formats of word2vec
// (text and binary), fastText (.vec) and GloVe.
package vectorfile

import (
	"fmt"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// Keep chooses the words to load and gives each the form to load it under.
// Where several get one form, the first in the file, which is the most frequent, is kept.
type Keep func(word string) (form string, wanted bool)

// limit lets in the largest published files, which unpack to about 7 GB, and those in which
// many words share a vector.
var limit = packed.Limit{Free: packed.Text.Free, Most: 64 << 30, Ratio: 300}

// Load reads a file in any of the formats, compressed or not (.gz, .bz2, .zip).
// An empty encoding means UTF-8, and a nil keep loads every word.
func Load(name, encoding string, keep Keep) (*embedding.Space, error) {
	decode, err := textfile.Decoder(encoding)
	if err != nil {
		return nil, err
	}
	file, err := limit.Locate(name, "")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	if content, err = limit.Unpack(content); err != nil {
		return nil, fmt.Errorf("%s: %w", name, packed.Advised(err))
	}
	return Read(content, name, func(word string) (string, bool) {
		if keep == nil {
			return decode(word), true
		}
		return keep(decode(word))
	})
}

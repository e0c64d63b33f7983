// Package vectorfile reads and writes word vectors in the formats of word2vec
// (text and binary), fastText (.vec) and GloVe.
package vectorfile

import (
	"archive/zip"
	"compress/bzip2"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/pkg/vectors/embedding"
)

// Keep chooses the words to load and gives each the form to load it under.
// Where several get one form, the first in the file, which is the most frequent, is kept.
type Keep func(word string) (form string, wanted bool)

// Load reads a file in any of the formats, compressed or not (.gz, .bz2, .zip).
// A nil keep loads every word.
func Load(name string, keep Keep) (*embedding.Space, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := decompress(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Read(content, name, keep)
}

func decompress(file *os.File) (io.Reader, error) {
	switch strings.ToLower(filepath.Ext(file.Name())) {
	case ".gz":
		return gzip.NewReader(file)
	case ".bz2":
		return bzip2.NewReader(file), nil
	case ".zip":
		return onlyMember(file)
	}
	return file, nil
}

func onlyMember(file *os.File) (io.Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return nil, err
	}
	var members []string
	for _, member := range archive.File {
		if !member.FileInfo().IsDir() && !strings.HasPrefix(path.Base(member.Name), ".") {
			members = append(members, member.Name)
		}
	}
	if len(members) != 1 {
		return nil, fmt.Errorf("the archive holds %d files %.40q: unpack it and name the one with the vectors", len(members), members[:min(5, len(members))])
	}
	return archive.Open(members[0])
}

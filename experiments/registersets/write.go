package registersets

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
)

// setWriter streams each register's parts to files, which may outgrow memory.
type setWriter struct {
	folder, prefix string
	open           map[setKey]*setFile
	files          []*setFile
}

type setKey struct {
	register register.Label
	part     pairset.Part
}

type setFile struct {
	name string
	file *os.File
	hash hash.Hash
	out  *bufio.Writer
}

func (w *setWriter) write(items ...pairset.Item) error {
	for _, item := range items {
		if err := w.writeOne(item); err != nil {
			return err
		}
	}
	return nil
}

func (w *setWriter) writeOne(item pairset.Item) error {
	key := setKey{item.Register, item.Part}
	set := w.open[key]
	if set == nil {
		name := fmt.Sprintf("%s.%s.tsv", item.Register, item.Part)
		file, err := os.Create(filepath.Join(w.folder, name))
		if err != nil {
			return err
		}
		set = &setFile{name: path.Join(w.prefix, name), file: file, hash: sha256.New()}
		set.out = bufio.NewWriterSize(io.MultiWriter(file, set.hash), 64<<10)
		w.open[key], w.files = set, append(w.files, set)
	}
	return parallel.WriteTSV(set.out, item.Pair)
}

func (w *setWriter) close() (files []results.File, err error) {
	for _, set := range w.files {
		err = errors.Join(err, set.out.Flush(), set.file.Close())
		sum := fmt.Sprintf("%x", set.hash.Sum(nil))
		files = append(files, results.File{Name: set.name, Stored: set.file.Name(), SHA256: sum, Quotes: true})
	}
	return files, err
}

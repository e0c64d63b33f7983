package registersets

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
)

// setWriter streams each register's parts to files, which may outgrow memory.
type setWriter struct {
	folder string
	files  []*os.File
	open   map[setKey]*bufio.Writer
}

type setKey struct {
	register register.Label
	part     pairset.Part
}

func (w *setWriter) write(item pairset.Item) error {
	key := setKey{item.Register, item.Part}
	if w.open[key] == nil {
		file, err := os.Create(filepath.Join(w.folder, fmt.Sprintf("%s.%s.tsv", item.Register, item.Part)))
		if err != nil {
			return err
		}
		w.open[key], w.files = bufio.NewWriterSize(file, 64<<10), append(w.files, file)
	}
	return parallel.WriteTSV(w.open[key], item.Pair)
}

// close returns the files as they are to lie in a folder of the results.
func (w *setWriter) close(folder string) (files []results.File, err error) {
	for _, out := range w.open {
		err = errors.Join(err, out.Flush())
	}
	for _, file := range w.files {
		err = errors.Join(err, file.Close())
		sum, sumErr := checksum.File(file.Name())
		err = errors.Join(err, sumErr)
		files = append(files, results.File{Name: path.Join(folder, filepath.Base(file.Name())), Stored: file.Name(), SHA256: sum, Quotes: true})
	}
	return files, err
}

package files

import (
	"archive/zip"
	"io"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// file is a file of the corpus, on disk or in an archive.
type file struct {
	path   string
	member *zip.File
	// name is the path below the root, with slashes.
	name string
	// id starts the IDs of the file's texts. A lone file's name is no part of it, so
	// that translations in two files get the same IDs.
	id string
	// folders lead from the root to the file, but for those that name a part or
	// that all files share.
	folders  []string
	part     corpus.Part
	size     int64
	format   format
	encoding string
	// keys names the fields that a table's records have cells for.
	keys []string
	// hasKey is set where a table has the column by which its metadata is joined.
	hasKey bool
}

// stem returns the file's name without folders and extensions.
func (f *file) stem() string {
	base := textfile.Unpacked(path.Base(f.name))
	return strings.TrimSuffix(base, path.Ext(base))
}

// idOf names one of a file's texts.
func (f *file) idOf(unit string, number int) string {
	return strings.TrimSpace(f.id + " " + unit + " " + strconv.Itoa(number))
}

// withBytes passes on the file's content as it is stored.
func (f *file) withBytes(use func(io.Reader) error) (err error) {
	var content io.ReadCloser
	if f.member != nil {
		content, err = f.member.Open()
	} else {
		content, err = os.Open(f.path)
	}
	if err != nil {
		return err
	}
	defer content.Close()
	return use(content)
}

// withText passes on the file's content as text.
func (f *file) withText(use func(*textfile.Reader) error) error {
	return f.withBytes(func(content io.Reader) error {
		text, err := textfile.NewReader(content, f.path, f.encoding)
		if err != nil {
			return err
		}
		return use(text)
	})
}

func (f *file) allText() (all string, err error) {
	err = f.withText(func(text *textfile.Reader) error {
		all, err = text.All(f.size)
		return err
	})
	return all, err
}

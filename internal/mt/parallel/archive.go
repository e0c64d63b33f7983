package parallel

import (
	"errors"
	"fmt"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// storedFile is a file, or a member of an archive, that can be read more than once.
type storedFile struct {
	*packed.File
	name string
}

func (f *storedFile) open(encoding string) (*textfile.Reader, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	return textfile.NewReader(content, f.name, encoding)
}

func locate(path, member string) (*storedFile, error) {
	file, err := packed.Text.Locate(path, member)
	if several, ok := errors.AsType[*packed.AmbiguousError](err); ok {
		return nil, fmt.Errorf("%s: cannot tell which file holds the pairs; set `member` to one of %q (or give --member), or unpack aligned files first", path, several.Names)
	} else if err != nil {
		return nil, err
	}
	return &storedFile{file, file.Name}, nil
}

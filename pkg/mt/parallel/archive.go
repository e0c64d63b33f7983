package parallel

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// storedFile is a file, or a member of an archive, that can be read more than once.
type storedFile struct {
	name    string
	content func() (io.ReadCloser, error)
	opened  []io.Closer
}

func (f *storedFile) open(encoding string) (*textfile.Reader, error) {
	content, err := f.content()
	if err != nil {
		return nil, err
	}
	f.opened = append(f.opened, content)
	return textfile.NewReader(content, f.name, encoding)
}

func (f *storedFile) Close() error {
	var errs []error
	for _, opened := range slices.Backward(f.opened) {
		errs = append(errs, opened.Close())
	}
	return errors.Join(errs...)
}

func locate(file, member string) (*storedFile, error) {
	if !strings.EqualFold(filepath.Ext(file), ".zip") {
		return &storedFile{name: file, content: func() (io.ReadCloser, error) { return os.Open(file) }}, nil
	}
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s is no zip archive, or is cut short; fetch or pack it again", file)
	} else if err != nil {
		return nil, err
	}
	chosen, err := chooseMember(archive.File, member)
	if err == nil {
		err = checkMember(chosen)
	}
	if err != nil {
		archive.Close()
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return &storedFile{name: file + "/" + chosen.Name, content: chosen.Open, opened: []io.Closer{archive}}, nil
}

func chooseMember(members []*zip.File, wanted string) (*zip.File, error) {
	var chosen []*zip.File
	var names []string
	for _, member := range members {
		if member.Name == wanted {
			return member, nil
		}
		if !isData(member.Name) {
			continue
		}
		if wanted == "" || path.Base(member.Name) == wanted {
			chosen = append(chosen, member)
		}
		if len(names) < 20 {
			names = append(names, member.Name)
		}
	}
	if len(chosen) != 1 {
		return nil, fmt.Errorf("cannot tell which file holds the pairs; set `member` to one of %q, or unpack aligned files first", names)
	}
	return chosen[0], nil
}

// isData is false for folders, for what archivers add, and for notes about the data.
func isData(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem := strings.TrimSuffix(base, path.Ext(base))
	return !strings.HasSuffix(name, "/") && !strings.HasPrefix(name, "__MACOSX/") &&
		!strings.HasPrefix(base, ".") && !strings.HasPrefix(base, "_") &&
		!slices.Contains([]string{"readme", "license", "licence", "copying", "about", "thumbs"}, stem)
}

// checkMember can trust the stated size, because package zip fails a member that outgrows it.
func checkMember(member *zip.File) error {
	limit := min(uint64(textfile.MaxUnpacked), max(textfile.MaxLine, textfile.MaxRatio*member.CompressedSize64))
	switch {
	case member.UncompressedSize64 > limit:
		return fmt.Errorf("%s unpacks to more than the limit of %d GiB or %d times its size; if that is meant, unpack it first",
			member.Name, textfile.MaxUnpacked>>30, textfile.MaxRatio)
	case member.Flags&1 != 0:
		return fmt.Errorf("%s is encrypted; unpack it first", member.Name)
	case strings.EqualFold(path.Ext(member.Name), ".gz"):
		return fmt.Errorf("%s is packed twice; unpack the archive first", member.Name)
	}
	return nil
}

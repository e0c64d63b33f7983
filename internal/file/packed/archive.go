package packed

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsArchive reports whether a path names a zip archive.
func IsArchive(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// OpenArchive opens a zip archive, whose members [Check] must pass before they are read.
func OpenArchive(name string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrFormat) {
		return nil, fmt.Errorf("%s is no zip archive, or is cut short; fetch or pack it again", name)
	}
	return archive, err
}

// Check returns an error unless some members can be read, and keep to the limit together. It
// can trust their stated sizes, because package zip fails a member that outgrows its own.
func (l Limit) Check(members ...*zip.File) error {
	var packed, unpacked int64
	for _, member := range members {
		switch {
		case member.Flags&1 != 0:
			return fmt.Errorf("%s is encrypted; unpack it first", member.Name)
		case member.Method != zip.Store && member.Method != zip.Deflate:
			return fmt.Errorf("%s is packed by a method other than Deflate (number %d); unpack the archive first", member.Name, member.Method)
		case strings.EqualFold(path.Ext(member.Name), ".gz") || strings.EqualFold(path.Ext(member.Name), ".bz2"):
			return fmt.Errorf("%s is packed twice; unpack the archive first", member.Name)
		}
		packed += int64(min(member.CompressedSize64, uint64(l.Most)))
		unpacked += int64(min(member.UncompressedSize64, uint64(l.Most)+1))
	}
	return l.check(packed, unpacked)
}

// IsClutter reports whether a file or folder is what systems, archivers and editors leave
// behind, or a read-me or licence.
func IsClutter(name string, isFolder bool) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, name) ||
		!isFolder && slices.Contains([]string{"readme", "license", "licence", "copying"}, strings.TrimSuffix(name, path.Ext(name)))
}

// IsResults reports whether a folder is a results tree, which is no input either.
func IsResults(dir string) bool {
	_, noManifest := os.Stat(filepath.Join(dir, "manifest.json"))
	_, noSpec := os.Stat(filepath.Join(dir, "spec.yaml"))
	return noManifest == nil && noSpec == nil
}

// isData is false for an archive's folders, for clutter, and for notes about the data.
func isData(name string) bool {
	base := path.Base(name)
	return !strings.HasSuffix(name, "/") && !strings.HasPrefix(name, "__MACOSX/") && !IsClutter(base, false) &&
		!strings.HasPrefix(base, "_") && !strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "about")
}

// AmbiguousError says that an archive does not have just one member of the kind wanted.
type AmbiguousError struct {
	// Names holds the first of its members with data.
	Names []string
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("cannot tell which of the files %q to read; unpack the archive and name one", e.Names)
}

// File is a file, or a member of an archive, that can be read more than once.
type File struct {
	// Name is the path, followed by the member's.
	Name    string
	content func() (io.ReadCloser, error)
	opened  []io.Closer
}

// Locate finds a file. In a zip archive it finds the named member, or the only one with data.
func (l Limit) Locate(name, member string) (*File, error) {
	if !IsArchive(name) {
		return &File{Name: name, content: func() (io.ReadCloser, error) { return os.Open(name) }}, nil
	}
	archive, err := OpenArchive(name)
	if err != nil {
		return nil, err
	}
	chosen, err := choose(archive.File, member)
	if err == nil {
		err = Advised(l.Check(chosen))
	}
	if err != nil {
		archive.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &File{Name: name + "/" + chosen.Name, content: chosen.Open, opened: []io.Closer{archive}}, nil
}

func choose(members []*zip.File, wanted string) (*zip.File, error) {
	const shown = 20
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
		if len(names) < shown {
			names = append(names, member.Name)
		}
	}
	if len(chosen) != 1 {
		return nil, &AmbiguousError{names}
	}
	return chosen[0], nil
}

// Open returns the file's bytes from the start, still to be given to [Limit.Unpack].
func (f *File) Open() (io.Reader, error) {
	content, err := f.content()
	if err == nil {
		f.opened = append(f.opened, content)
	}
	return content, err
}

// Close closes all that was opened.
func (f *File) Close() error {
	var errs []error
	for _, opened := range slices.Backward(f.opened) {
		errs = append(errs, opened.Close())
	}
	return errors.Join(errs...)
}

// Container reads a document that is a zip archive inside, as Word's and Excel's are, and
// checks its parts.
func (l Limit) Container(stream io.Reader) ([]byte, *zip.Reader, error) {
	data, err := io.ReadAll(stream)
	if err != nil {
		return nil, nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	return data, archive, l.Check(archive.File...)
}

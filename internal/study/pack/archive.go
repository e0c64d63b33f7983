package pack

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

// An archive may unpack to freeBytes, or else to mostRatio times its size.
const freeBytes, mostRatio, mostEntries = 256 << 20, 100, 2_000_000

// entry is a file of the archive: one on disk, or else data.
type entry struct {
	name, path string
	data       []byte
}

// writeArchive writes the entries and their checksums. The same entries give the same bytes.
func writeArchive(ctx context.Context, out io.Writer, entries []entry) error {
	archive := zip.NewWriter(out)
	var sums []byte
	for _, e := range entries {
		sum, err := e.writeTo(archive)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		sums = fmt.Appendf(sums, "%s  %s\n", sum, e.name)
	}
	_, err := entry{name: sumsName, data: sums}.writeTo(archive)
	return cmp.Or(err, archive.Close())
}

func (e entry) writeTo(archive *zip.Writer) (sum string, err error) {
	header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o644)
	packed, err := archive.CreateHeader(header)
	if err != nil {
		return "", err
	}
	if e.path == "" {
		return checksum.Copy(packed, bytes.NewReader(e.data))
	}
	file, err := os.Open(e.path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return checksum.Copy(packed, file)
}

// unpack puts an archive's files into an empty folder, and says which differ from their checksums.
func unpack(ctx context.Context, name, dir string) (faults []string, err error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("it is no zip archive, or a damaged one: %w", err)
	}
	defer archive.Close()
	if err := checkEntries(name, archive.File); err != nil {
		return nil, err
	}
	found := map[string]string{}
	for _, file := range archive.File {
		if file.Mode().IsDir() || strings.HasPrefix(file.Name, "__MACOSX/") {
			continue
		}
		if found[path.Clean(file.Name)], err = extract(file, dir); err != nil || ctx.Err() != nil {
			return nil, fmt.Errorf("%q: %w", file.Name, cmp.Or(err, ctx.Err()))
		}
	}
	sums, err := os.ReadFile(filepath.Join(dir, sumsName))
	if err != nil {
		return nil, fmt.Errorf("it has no %s, so `isogloss pack` did not make it", sumsName)
	}
	delete(found, sumsName)
	for line := range strings.Lines(string(sums)) {
		sum, listed, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if found[listed] == "" {
			faults = append(faults, listed+" is missing from the pack")
		} else if found[listed] != sum {
			faults = append(faults, listed+" was changed after it was packed")
		}
		delete(found, listed)
	}
	for _, added := range slices.Sorted(maps.Keys(found)) {
		faults = append(faults, added+" was added to the pack")
	}
	return faults, nil
}

// checkEntries goes by the sizes that the archive states, to which package zip holds it.
func checkEntries(name string, files []*zip.File) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	room := uint64(max(freeBytes, mostRatio*info.Size()))
	for _, file := range files {
		switch {
		case !filepath.IsLocal(file.Name) || strings.Contains(file.Name, `\`):
			return fmt.Errorf("its entry %q leads out of the pack", file.Name)
		case !file.Mode().IsRegular() && !file.Mode().IsDir():
			return fmt.Errorf("its entry %q is a link, which may lead out of the pack", file.Name)
		case file.UncompressedSize64 > room || len(files) > mostEntries:
			return fmt.Errorf("it unpacks to more than %d times its size, or to more than %d files", mostRatio, mostEntries)
		}
		room -= file.UncompressedSize64
	}
	return nil
}

func extract(file *zip.File, dir string) (sum string, err error) {
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	name := filepath.Join(dir, file.Name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return "", err
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	sum, err = checksum.Copy(out, content)
	return sum, cmp.Or(err, out.Close())
}

// CheckTarget returns an error if writing an archive would replace a file that is no pack, such as a zipped corpus.
func CheckTarget(out string) error {
	if !exists(out) {
		return nil
	}
	if archive, err := zip.OpenReader(out); err == nil {
		defer archive.Close()
		if slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == indexName }) {
			return nil
		}
	}
	return fmt.Errorf("will not replace %s, which is no pack; give --out another name", out)
}

package files

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// MaxFolderDepth is how deep folders may be nested. It also ends a loop of links.
const MaxFolderDepth = 32

func (r *reading) walk(dir string, folders []string) ([]*file, error) {
	if len(folders) > MaxFolderDepth {
		return nil, fmt.Errorf("%s: folders are nested deeper than the limit of %d; is there a loop of links?", dir, MaxFolderDepth)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, entry := range entries {
		full, base := filepath.Join(dir, entry.Name()), norm.NFC.String(entry.Name())
		if isClutter(full) {
			continue
		}
		info, err := os.Stat(full)
		if err != nil {
			return nil, err
		}
		below := append(slices.Clip(folders), base)
		if info.IsDir() {
			found, err := r.walk(full, below)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		} else if format, known := formatOf(base, r.Format); known && info.Mode().IsRegular() {
			files = append(files, &file{path: full, name: path.Join(below...), folders: folders, size: info.Size(), format: format})
		} else {
			r.losses.add("Files left out for their format", path.Join(below...))
		}
	}
	return files, nil
}

// isClutter reports whether a file or folder inside a corpus is no part of it: what
// systems and editors leave behind, a read-me or licence, a spec, or a results tree.
func isClutter(name string) bool {
	base := strings.ToLower(filepath.Base(name))
	stem, ext := strings.TrimSuffix(base, filepath.Ext(base)), textfile.Ext(base)
	switch {
	case strings.HasPrefix(base, "."), strings.HasPrefix(base, "~$"), strings.HasSuffix(base, "~"), ext == ".yaml", ext == ".yml":
		return true
	case slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, base):
		return true
	case slices.Contains([]string{"readme", "license", "licence", "copying"}, stem):
		info, err := os.Stat(name)
		return err != nil || !info.IsDir()
	}
	_, noManifest := os.Stat(filepath.Join(name, "manifest.json"))
	_, noSpec := os.Stat(filepath.Join(name, "spec.yaml"))
	return noManifest == nil && noSpec == nil
}

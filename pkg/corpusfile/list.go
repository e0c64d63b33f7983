package corpusfile

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/pkg/textfile"
)

// MaxFolderDepth is how deep folders may be nested. It also ends a loop of links.
const MaxFolderDepth = 32

type file struct {
	path string
	// name is the path below the root, with slashes.
	name string
	// id starts the IDs of the file's texts. A lone file's name is no part of it, so
	// that translations in two files get the same IDs.
	id string
	// folders lead from the root to the file, but for those that name a part or
	// that all files share.
	folders []string
	part    string
	size    int64
	format  format
}

// stem returns the file's name without folders and extensions.
func (f *file) stem() string {
	base := path.Base(f.name)
	if strings.EqualFold(path.Ext(base), ".gz") {
		base = base[:len(base)-len(".gz")]
	}
	return strings.TrimSuffix(base, path.Ext(base))
}

// list returns the files to read, in order: all tables or all documents.
func (r *reading) list(roots []Root) ([]*file, error) {
	var files []*file
	for _, root := range roots {
		found, err := r.listRoot(root)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	files = r.keepOneKind(files)
	if len(roots) == 1 && roots[0].Part == "" && r.Part == "" {
		files = r.findParts(files)
	}
	if !files[0].format.table {
		files = r.findClassFolders(files)
	}
	return files, nil
}

func (r *reading) listRoot(root Root) ([]*file, error) {
	info, err := os.Stat(root.Path)
	if err != nil {
		return nil, err
	}
	part := string(root.Part)
	if !info.IsDir() {
		f, err := r.loneFile(root.Path)
		f.id, f.part, f.size = part, part, info.Size()
		return []*file{f}, err
	}
	files, err := r.walk(root.Path, nil)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .txt, .csv, .tsv, .jsonl, .conllu or .xml file%s", root.Path, r.losses.summary())
	}
	for _, f := range files {
		f.name = path.Join(part, f.name)
		f.id, f.part = strings.TrimSuffix(f.name, ".gz"), part
	}
	return files, err
}

func (r *reading) loneFile(name string) (*file, error) {
	format, known := formatOf(name, r.Format)
	if format.name == "text" && r.Format == "" && r.Unit == "" && (r.Text != "" || r.Label != "") {
		format, _ = formatOf(name, "csv") // spreadsheets save tab-separated text as .txt
	}
	f := &file{path: name, name: norm.NFC.String(filepath.Base(name)), format: format}
	if !known {
		return f, unknownFormat(name)
	}
	return f, nil
}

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
		if IsClutter(full) {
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

// IsClutter reports whether a file or folder inside a corpus is no part of it: what
// systems and editors leave behind, a read-me or licence, a spec, or a results tree.
func IsClutter(name string) bool {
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
	_, err := os.Stat(filepath.Join(name, resultsMarker))
	return err == nil
}

const resultsMarker = "manifest.json"

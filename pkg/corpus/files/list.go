package files

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/pkg/corpus"
)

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
		// Where a part has several roots, their names keep the IDs apart.
		prefix := string(root.Part)
		if slices.ContainsFunc(roots, func(other Root) bool { return other.Part == root.Part && other != root }) {
			prefix = path.Join(prefix, filepath.Base(root.Path))
		}
		found, err := r.listRoot(root, prefix)
		if err != nil {
			return nil, err
		}
		if prefix != string(root.Part) {
			for _, f := range found {
				if f.path != root.Path { // each listed folder may be a class
					f.folders = append([]string{filepath.Base(root.Path)}, f.folders...)
				}
			}
		}
		files = append(files, found...)
	}
	files = r.keepOneKind(files)
	if roots[0].Part == corpus.Unassigned && r.Part == "" {
		files = r.findParts(files)
	}
	if !files[0].format.table {
		files = r.findClassFolders(files)
	}
	return files, nil
}

func (r *reading) listRoot(root Root, prefix string) ([]*file, error) {
	info, err := os.Stat(root.Path)
	if err != nil {
		return nil, err
	}
	part := string(root.Part)
	if !info.IsDir() {
		f, err := r.loneFile(root.Path)
		f.id, f.part, f.size = prefix, part, info.Size()
		return []*file{f}, err
	}
	files, err := r.walk(root.Path, nil)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .txt, .csv, .tsv, .jsonl, .conllu or .xml file%s", root.Path, r.losses.summary())
	}
	for _, f := range files {
		f.name = path.Join(prefix, f.name)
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

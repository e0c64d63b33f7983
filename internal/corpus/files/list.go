package files

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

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

func (r *reading) listRoot(root Root, prefix string) (files []*file, err error) {
	info, err := os.Stat(root.Path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		files, err = r.walk(root.Path, nil, r.setApart())
	case packed.IsArchive(root.Path):
		files, err = r.members(root.Path)
	default:
		f := &file{path: root.Path, name: norm.NFC.String(info.Name()), id: prefix, part: root.Part, size: info.Size(), encoding: cmp.Or(root.Encoding, r.Encoding)}
		var known bool
		if f.format, known = r.formatOf(f.name, true); !known {
			return nil, unknownFormat(root.Path)
		}
		return []*file{f}, nil
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .txt, .docx, .csv, .tsv, .xlsx, .jsonl, .conllu or .xml file%s", root.Path, r.losses.summary())
	}
	for _, f := range files {
		f.name = path.Join(prefix, f.name)
		f.id, f.part, f.encoding = textfile.Unpacked(f.name), root.Part, cmp.Or(root.Encoding, r.Encoding)
	}
	return files, err
}

// setApart returns what may lie inside a corpus's folder and is not among its texts.
func (r *reading) setApart() (apart []os.FileInfo) {
	others := slices.Clone(r.Disputed)
	if r.Metadata != nil {
		others = append(others, Root{Path: r.Metadata.Path})
	}
	for _, other := range others {
		if info, err := os.Stat(other.Path); err == nil {
			apart = append(apart, info)
		}
	}
	return apart
}

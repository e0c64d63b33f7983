package files

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/lang"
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
				if f.Path != root.Path { // each listed folder may be a class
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
	if !files[0].Format.Table {
		files = r.findClassFolders(files)
	}
	return files, nil
}

func (r *reading) listRoot(root Root, prefix string) (files []*file, err error) {
	outside, inside := packed.Split(root.Path)
	info, err := os.Stat(outside)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		files, err = r.walk(root.Path, nil, statAll(r.setApart()))
	case packed.IsArchive(outside):
		files, err = r.members(outside, inside)
	default:
		files = []*file{{File: formats.File{Path: root.Path, Name: norm.NFC.String(info.Name()), Size: info.Size()}}}
	}
	if len(files) == 1 && filepath.Clean(files[0].Path) == filepath.Clean(root.Path) {
		f := files[0]
		var known bool
		f.Path, f.ID, f.part, f.Encoding = root.Path, prefix, root.Part, cmp.Or(root.Encoding, r.Encoding)
		if f.Format, known = r.formatOf(f.Name, true); !known {
			return nil, formats.Unknown(root.Path)
		}
		return files, nil
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .txt, .docx, .csv, .tsv, .xlsx, .jsonl, .conllu or .xml file%s", root.Path, r.losses.Summary())
	}
	for _, f := range files {
		f.Name = path.Join(prefix, f.Name)
		f.ID, f.part, f.Encoding = textfile.Unpacked(f.Name), root.Part, cmp.Or(root.Encoding, r.Encoding)
	}
	return files, err
}

// setApart returns what may lie inside a corpus's folder and is not among its texts.
func (r *reading) setApart() (paths []string) {
	paths = lists.Map(r.Disputed, func(root Root) string { return root.Path })
	for _, m := range r.Metadata {
		paths = append(paths, m.Path)
	}
	return paths
}

func statAll(paths []string) (found []os.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found = append(found, info)
		}
	}
	return found
}

func sameFile(a, b string) bool {
	both := statAll([]string{a, b})
	return len(both) == 2 && os.SameFile(both[0], both[1])
}

// formatOf returns the format of a file that was named alone, or found in a folder.
func (r *reading) formatOf(path string, alone bool) (formats.Format, bool) {
	name, ext := r.Format, textfile.Ext(path)
	// Spreadsheets and shared tasks save tab-separated text as .txt.
	hasColumns := r.Text != "" || r.Separator != "" || alone && !r.unlabelled && (r.Label != "" && r.Label != noField || r.measured())
	if name == "tsv" || name == "" && r.Unit == "" && hasColumns && (ext == ".txt" || ext == "" && alone) {
		name = "csv" // the separator is found in the file
	}
	if _, known := formats.Of(name, ext); !known && ext == "."+lang.Base(r.Language) {
		ext = ".txt" // parallel corpora name their files news.en and news.cs
	}
	return formats.Of(name, ext)
}

// MaxFolderDepth is how deep folders may be nested. It also ends a loop of links.
const MaxFolderDepth = 32

func (r *reading) walk(dir string, folders []string, apart []os.FileInfo) ([]*file, error) {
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
		if isClutter(base, entry.IsDir()) {
			continue
		}
		info, err := os.Stat(full)
		switch {
		case err != nil:
			return nil, err
		case slices.ContainsFunc(apart, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
		case info.Mode().IsRegular():
			files = r.add(files, &file{File: formats.File{Path: full, Size: info.Size()}}, folders, base)
		case info.IsDir() && !packed.IsResults(full):
			found, err := r.walk(full, append(slices.Clip(folders), base), apart)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		}
	}
	return files, nil
}

// add appends a file that lies in some folders, if its format is known.
func (r *reading) add(files []*file, f *file, folders []string, base string) []*file {
	var known bool
	f.Name, f.folders = path.Join(path.Join(folders...), base), folders
	if f.Format, known = r.formatOf(base, false); !known {
		r.losses.Add("Files left out for their format", f.Name)
		return files
	}
	return append(files, f)
}

// isClutter reports whether a file or folder inside a corpus is no part of it, as a spec is not.
func isClutter(name string, isFolder bool) bool {
	return packed.IsClutter(name, isFolder) || textfile.Ext(name) == ".yaml" || textfile.Ext(name) == ".yml"
}

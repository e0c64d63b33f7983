package files

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Findings are what Survey made of a path.
type Findings struct {
	// Options and Roots read the corpus, with every guess spelled out.
	Options Options
	Roots   []Root
	Format  string
	Files   int
	// Arrived counts the rows or documents of each root's part, those left out too.
	Arrived map[corpus.Part]int
	// Columns is nil for documents.
	Columns []Column
	// Fields are what may label or group documents. It is nil for tables.
	Fields []string
	Corpus *corpus.Corpus
}

// Survey reads some paths as one corpus, guessing the options that were not given.
func Survey(given Options, paths ...string) (*Findings, error) {
	roots := lists.Map(paths, func(path string) Root { return Root{Path: path} })
	if given.Language == "" {
		given.Language = given.findLanguage(roots)
	}
	if given.Disputed == nil {
		given.Disputed = given.findDisputed(paths[0])
	}
	if given.Metadata == nil && given.Text == "" {
		given.Metadata = given.findMetadata(paths[0])
	}
	return survey(given, roots)
}

func survey(given Options, roots []Root) (*Findings, error) {
	look, path := &reading{Options: given}, roots[0].Path
	defer look.close()
	files, err := look.list(roots)
	if err != nil {
		return nil, err
	}
	if asTables := given; files[0].Format.Name == "text" && given.Format == "" && given.Unit == "" && given.Metadata == nil {
		if asTables.Format = "csv"; files[0].Path == path && len(roots) == 1 {
			return survey(asTables, roots) // one document is no corpus, and spreadsheets save tables as .txt
		}
		tables := textTables(path, files)
		if len(roots) > 1 && tables != nil {
			tables = roots
		}
		if tables != nil {
			asTables.Format = "tsv"
			if found, err := survey(asTables, tables); err == nil {
				for _, f := range files {
					if len(tables) > len(roots) && f.part == corpus.Unassigned {
						look.losses.Add("Files left out for being no table of the training, development or test part", f.Name)
					}
				}
				found.Corpus.Warnings = append(found.Corpus.Warnings, look.losses.Warnings()...)
				return found, nil
			}
		}
	}
	found := &Findings{Roots: roots, Format: files[0].Format.Name, Files: len(files)}
	version := ""
	if files[0].Format.Table {
		found.Columns, err = look.guessColumns(files)
	} else {
		look.guessAlignment(files)
		version, err = look.guessMetadata(files)
	}
	if err != nil {
		return nil, err
	}
	if version != "" {
		if found, err = survey(given, []Root{{Path: filepath.Join(path, version)}}); err == nil {
			found.Corpus.Warnings = append(found.Corpus.Warnings, "The folders hold versions of the same texts, so only "+version+" is read")
		}
		return found, err
	}
	if len(roots) == 1 {
		found.Roots = partRoots(path, files)
	}
	return found, found.read(look.Options)
}

func (found *Findings) read(options Options) (err error) {
	r := &reading{Options: options}
	if found.Corpus, err = r.read(found.Roots); err != nil {
		return err
	}
	if found.Options, found.Arrived = r.Options, r.arrived; found.Columns == nil {
		found.Fields = r.fieldNames()
	}
	return nil
}

// guessMetadata chooses the fields to take from the files' names and from a table of metadata, if there is one. It goes by the
// files' names alone, and returns the folder to read if they come in several versions.
func (r *reading) guessMetadata(files []*file) (version string, err error) {
	for _, f := range files {
		r.records = append(r.records, record{file: f})
	}
	if err := r.readMetadata(); err != nil {
		return "", err
	}
	for i, t := range r.tables {
		if r.join(t) != nil {
			return "", nil //nolint:nilerr // a table that names no file may yet name the documents inside them
		}
		r.Metadata[i].Key = t.keyField()
	}
	r.guessFields()
	return fullestVersion(r.records), nil
}

// partRoots spells out the parts of a folder, if each is one file or folder in it.
func partRoots(path string, files []*file) []Root {
	tops, whole := map[corpus.Part]string{}, []Root{{Path: path}}
	for _, f := range files {
		top, _, _ := strings.Cut(f.Name, "/")
		if f.part != "" && (f.Member != nil || cmp.Or(tops[f.part], top) != top) {
			return whole
		}
		tops[f.part] = top
	}
	if tops[corpus.Test] == "" {
		tops[corpus.Test], tops[corpus.Dev] = tops[corpus.Dev], ""
	}
	var roots []Root
	for _, part := range []corpus.Part{corpus.Train, corpus.Dev, corpus.Test} {
		if root := (Root{Path: filepath.Join(path, tops[part]), Part: part}); tops[part] != "" {
			roots = append(roots, root)
		}
	}
	if tops[corpus.Train] == "" || tops[corpus.Test] == "" || tops[corpus.Train] == tops[corpus.Test] {
		return whole
	}
	return roots
}

package files

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// keepOneKind keeps the tables or the documents. Where the options do not tell
// which, it keeps the larger: beside documents a table is a list of them, and
// beside tables a document is a note.
func (r *reading) keepOneKind(files []*file) []*file {
	isTable := func(f *file) bool { return f.Format.Table }
	tables := outweigh(files, isTable) || r.Text != "" && slices.ContainsFunc(files, isTable)
	reason := "Tables left out of a folder of documents"
	if tables {
		reason = "Documents left out of a folder of tables"
	}
	return r.keep(files, reason, func(f *file) bool { return isTable(f) == tables })
}

// findClassFolders settles whether the documents lie in a folder for each class or
// side by side. Afterwards either all have folders or none has.
func (r *reading) findClassFolders(files []*file) []*file {
	nested := func(f *file) bool { return len(f.folders) > 0 }
	for {
		folders := map[string]bool{}
		for _, f := range files {
			if nested(f) {
				folders[f.folders[0]] = true
			}
		}
		if len(folders) < 2 && !outweigh(files, nested) {
			return r.keep(files, "Files left out for lying in a folder below the others", func(f *file) bool { return !nested(f) })
		}
		files = r.keep(files, "Files left out for lying beside the folders of texts", nested)
		if len(folders) > 1 {
			return files
		}
		for _, f := range files {
			f.folders = f.folders[1:]
		}
	}
}

// outweigh reports whether the chosen files are all, or larger than the others.
func outweigh(files []*file, chosen func(*file) bool) bool {
	var balance int64
	for _, f := range files {
		if chosen(f) {
			balance += f.Size + 1
		} else {
			balance -= f.Size + 1
		}
	}
	return balance > 0
}

func (r *reading) keep(files []*file, reason string, wanted func(*file) bool) []*file {
	return slices.DeleteFunc(files, func(f *file) bool {
		if !wanted(f) {
			r.losses.Add(reason, f.Name)
		}
		return !wanted(f)
	})
}

// parts returns each record's part. Development texts are the test part where
// there is no other.
func (r *reading) parts() ([]corpus.Part, error) {
	parts := make([]corpus.Part, len(r.records))
	for i := range r.records {
		rec := &r.records[i]
		if parts[i] = rec.file.part; r.Part != "" {
			if parts[i] = partNamed(rec.field(r.Part)); parts[i] == corpus.Unassigned {
				return nil, textfile.Errorf(rec.file.Path, rec.Line, "the part %q is none of train, test and dev; correct it, "+
					"or leave it out with `where`", rec.field(r.Part))
			}
		}
	}
	if !slices.Contains(parts, corpus.Test) {
		for i, part := range parts {
			if part == corpus.Dev {
				parts[i] = corpus.Test
			}
		}
	}
	return parts, nil
}

// noteOverlap names the texts that the given parts share. It sees those with several
// labels too, which no split does.
func (r *reading) noteOverlap(parts []corpus.Part) {
	const shown = 10
	content := func(rec *record) string {
		return rec.Running + strings.Join(cmp.Or(rec.Document, &formats.Document{}).Sentences, "\n")
	}
	tested := map[string]*record{}
	for i, part := range parts {
		if part == corpus.Test {
			tested[content(&r.records[i])] = &r.records[i]
		}
	}
	for i, part := range parts {
		if rec := &r.records[i]; part == corpus.Train && tested[content(rec)] != nil {
			r.losses.AddUpTo(shown, "Texts that the training and the test files share, whatever their labels",
				rec.place()+" = "+tested[content(rec)].place())
		}
	}
}

// partNamed returns the part that a word stands for, if any.
func partNamed(word string) corpus.Part {
	switch strings.ToLower(word) {
	case "train", "training", "primary_set", "training_set":
		return corpus.Train
	case "test", "testing", "eval", "secondary_set", "test_set":
		return corpus.Test
	case "dev", "devel", "development", "val", "valid", "validation":
		return corpus.Dev
	}
	return corpus.Unassigned
}

// findParts takes the parts from the names of folders or files, if these tell a
// training part and another.
func (r *reading) findParts(files []*file) []*file {
	found := map[corpus.Part]bool{}
	for _, f := range files {
		part, _ := f.namedPart()
		found[part] = true
	}
	if !found[corpus.Train] || !found[corpus.Test] && !found[corpus.Dev] {
		return files
	}
	for _, f := range files {
		f.part, f.folders = f.namedPart()
	}
	return r.keep(files, "Files left out for lying in neither the training nor the test part", func(f *file) bool { return f.part != "" })
}

// namedPart returns the part that a file's path names, and its other folders.
func (f *file) namedPart() (part corpus.Part, folders []string) {
	for i, folder := range f.folders {
		if part := partNamed(folder); part != "" {
			return part, slices.Delete(slices.Clone(f.folders), i, i+1)
		}
	}
	// A plain text's name holds its title, in which "test" is just a word.
	if f.Format.Table || f.Format.Name == "conllu" {
		return partInName(f.Stem()), f.folders
	}
	return "", f.folders
}

func partInName(stem string) corpus.Part {
	for _, word := range slices.Backward(strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune("_-. ", r) })) {
		if part := partNamed(word); part != "" {
			return part
		}
	}
	return corpus.Unassigned
}

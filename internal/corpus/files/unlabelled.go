package files

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
)

// ReadUnlabelled reads texts without labels, in order: one for each document, for each row
// of a table and, with the unit "line", for each line of plain text. Empty rows, lines and
// documents give texts without sentences, unless all are empty. An ID is the path as it
// is given, with the file below it and the number of the row or line.
//
// A table's texts are in Options.Column; else in the column that Options.Text names, if it has
// that; else in one with a usual name for texts, or the longest.
func ReadUnlabelled(options Options, paths ...string) ([]corpus.Text, error) {
	var texts []corpus.Text
	for _, path := range paths {
		found, err := options.readUnlabelled(Root{Path: path}, filepath.ToSlash(path), &formats.Tally{})
		if err != nil {
			return nil, err
		}
		texts = append(texts, found...)
	}
	if err := checkAnyText(texts, paths...); err != nil {
		return nil, err
	}
	return texts, nil
}

func checkAnyText(texts []corpus.Text, paths ...string) error {
	switch {
	case slices.ContainsFunc(texts, func(text corpus.Text) bool { return len(text.Sentences) > 0 }):
		return nil
	case len(paths) == 1:
		return fmt.Errorf("%s holds no text", paths[0])
	}
	return fmt.Errorf("none of the files holds text: %s", corpus.Some(paths))
}

func (o Options) readUnlabelled(root Root, name string, losses *formats.Tally) ([]corpus.Text, error) {
	// What labels the corpus's own files does not bear on these.
	r := &reading{unlabelled: true, losses: *losses, Options: Options{Language: o.Language, KeepTypography: o.KeepTypography,
		Encoding: o.Encoding, NameEncoding: o.NameEncoding, Format: o.Format, Unit: o.Unit, Label: noField, Group: noField}}
	defer r.close()
	files, err := r.listRoot(root, name)
	if err != nil {
		return nil, err
	}
	if root.Path != files[0].Path {
		files = r.keepOneKind(files)
	} else if o.Column != "" && files[0].isTabular() {
		files[0].Format, _ = formats.Of("csv", "")
	}
	for _, f := range files {
		first := len(r.records)
		if f.Format.Table {
			r.Separator, r.Sheet = o.Separator, o.Sheet
			err = r.findText(f, o)
		}
		if err == nil {
			err = r.readFile(f)
		}
		if err != nil {
			return nil, err
		}
		if !f.Format.Table && (r.Unit != "line" || f.Format.Name != "text" && f.Format.Name != "docx") {
			r.records = append(r.records[:first], merged(f, r.records[first:]))
		}
	}
	*losses = r.losses
	r.typeset()
	texts := make([]corpus.Text, len(r.records))
	for i, rec := range r.records {
		r.fill(&texts[i], &rec, rec.hasTags(), rec.hasLemmas())
	}
	return texts, nil
}

// merged returns the texts of one document as one.
func merged(f *file, records []record) record {
	whole := record{file: f, Text: formats.Text{ID: f.ID, Document: &formats.Document{}}}
	var running []string
	for _, rec := range records {
		if running = append(running, rec.Running); rec.Document != nil {
			whole.Sentences = append(whole.Sentences, rec.Sentences...)
			whole.Tags, whole.Lemmas = append(whole.Tags, rec.Tags...), append(whole.Lemmas, rec.Lemmas...)
		}
	}
	if whole.Running = strings.TrimSpace(strings.Join(running, "\n\n")); whole.Running != "" && whole.Sentences != nil {
		whole.Running, whole.Document = whole.Running+"\n\n"+strings.Join(whole.Sentences, "\n\n"), nil
	}
	return whole
}

// findText settles a table's column of texts, and whether it has a header.
func (r *reading) findText(f *file, given Options) error {
	r.Text, r.Header = "", given.Header
	columns, err := r.describe([]*file{f})
	if err != nil || len(columns) == 0 {
		return cmp.Or(err, fmt.Errorf("%s holds no text", f.Path))
	}
	if r.Text = given.Column; r.Text != "" {
		if r.Header == nil && formats.ColumnNumber(r.Text) > 0 {
			r.Header = new(true) // describe sets it wherever there is none
		}
		if len(delimited.Find(columnKeys(columns), r.Text)) == 0 && formats.ColumnNumber(r.Text) == 0 {
			return fmt.Errorf("%s: for --text, %s", f.Path, spec.Unknown("column", r.Text, columnKeys(columns)))
		}
		return nil
	}
	if formats.ColumnNumber(given.Text) == 0 && r.isOneOf(given.Text, columnKeys(columns)...) {
		r.Text = given.Text
	}
	chooseText(columns, &r.Text)
	return nil
}

// ReadDisputed returns a corpus of the options' disputed texts alone.
func ReadDisputed(options Options) (*corpus.Corpus, error) {
	r, c := &reading{Options: options}, &corpus.Corpus{Language: options.Language}
	err := r.addDisputed(c)
	c.Warnings = r.losses.Warnings()
	return c, err
}

// addDisputed reads the disputed texts, and takes their copies out of the others.
func (r *reading) addDisputed(c *corpus.Corpus) error {
	options := r.Options
	if len(r.records) > 0 && r.records[0].file.Format.Table {
		options.Format = "" // beside a table, they may be documents
	}
	contents, ids := map[string]bool{}, map[string]bool{}
	for _, root := range r.Disputed {
		texts, err := options.readUnlabelled(root, filepath.Base(root.Path), &r.losses)
		if err := cmp.Or(err, checkAnyText(texts, root.Path)); err != nil {
			return err
		}
		for _, text := range texts {
			if len(text.Sentences) == 0 {
				r.losses.Add("Empty texts left out", text.ID)
				continue
			}
			if ids[text.ID] {
				return fmt.Errorf("two disputed texts are named %s; rename one", text.ID)
			}
			c.Disputed, contents[strings.Join(text.Sentences, " ")], ids[text.ID] = append(c.Disputed, text), true, true
		}
	}
	c.Texts = slices.DeleteFunc(c.Texts, func(text corpus.Text) bool {
		copied := len(contents) > 0 && contents[strings.Join(text.Sentences, " ")]
		if copied {
			r.losses.Add("Texts left out for being among the disputed ones", text.ID)
		}
		return copied
	})
	return nil
}

// IsTable reports whether a file's name is that of a table, which has a text in each row.
func IsTable(path string) bool {
	found, _ := new(reading).formatOf(path, true)
	return found.Table
}

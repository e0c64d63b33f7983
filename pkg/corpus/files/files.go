// Package files reads a user's own corpus, in the form she already has it.
//
// A corpus is one file or a folder, or a training and a test part that are one each.
// Tables (CSV, TSV, JSON Lines) give a text for each row. Documents (plain text,
// CoNLL-U, TEI) give their labels by folder, by file name or by their own metadata.
//
// Reading has three steps: list the files, turn each into records, and clean the
// records into a corpus. Whatever a step leaves out is counted in the warnings.
// [Survey] looks at a path first and proposes the options.
package files

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Options say how to read the files. The zero value suits a folder of texts, and a
// table with the columns "text" and "label".
type Options struct {
	// Language selects the abbreviations that do not end a sentence.
	Language string `yaml:"-"`
	// Encoding is that of files without a byte-order mark. The default is UTF-8.
	Encoding string `yaml:"encoding,omitempty"`
	// Format is one of Formats. The default comes from each file's extension.
	Format string `yaml:"format,omitempty"`
	// Text, Label, Group, ID and Part name a table's columns, or number them from 1.
	// For documents, Label and Group name a field: "folder", "subfolder", "file", the
	// number of a piece of the file name, a CoNLL-U comment or a TEI element.
	Text  string `yaml:"text,omitempty"`
	Label string `yaml:"label,omitempty"`
	Group string `yaml:"group,omitempty"`
	ID    string `yaml:"id,omitempty"`
	Part  string `yaml:"part,omitempty"`
	// Header tells whether a table with numbered columns has one. By default it has
	// if its first row holds usual column names.
	Header *bool `yaml:"header,omitempty"`
	// Unit is "file", the default, or "line" for plain text with one text on each line.
	Unit string `yaml:"unit,omitempty"`
	// MultiLabel is "skip", the default, to count texts with several labels but not
	// compare them, or "class" to make each combination of labels a class.
	MultiLabel string `yaml:"multi-label,omitempty"`
	// MatchCase keeps apart labels and groups that differ only in letter case.
	MatchCase bool `yaml:"match-case,omitempty"`
}

// Root is a file or folder of texts.
type Root struct {
	Path string
	// Part is Unassigned where the names of files and folders may tell it.
	Part corpus.Part
}

// record is a text as its file gives it.
type record struct {
	file *file
	line int
	// id is unique in the corpus, unless a table's own column is at fault.
	id, label, group string
	part             string
	// source names the document that the text is only a piece of.
	source string
	// text is running text. Where it is empty, the file gave sentences.
	text      string
	sentences []string
	tags      []corpus.Tagged
	// fields holds a document's metadata by folded name.
	fields map[string]string
}

// reading is the state of one call of Read.
type reading struct {
	Options
	records []record
	losses  tally
	// arrived counts the records by their files' part, before any is left out.
	arrived map[corpus.Part]int
}

// Read reads the roots as one corpus.
func Read(options Options, roots ...Root) (*corpus.Corpus, error) {
	return (&reading{Options: options}).read(roots)
}

func (r *reading) read(roots []Root) (*corpus.Corpus, error) {
	if err := r.readAll(roots); err != nil {
		return nil, err
	}
	texts, err := r.texts()
	if err != nil {
		return nil, err
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("%s holds no labelled text%s", roots[0].Path, r.losses.summary())
	}
	return &corpus.Corpus{Language: r.Language, Texts: texts, Warnings: r.losses.warnings()}, nil
}

func (r *reading) readAll(roots []Root) error {
	files, err := r.list(roots)
	if err != nil {
		return err
	}
	r.arrived = map[corpus.Part]int{}
	for _, f := range files {
		before := len(r.records)
		if err := f.format.read(r, f); err != nil {
			return err
		}
		r.arrived[corpus.Part(f.part)] += len(r.records) - before
	}
	if files[0].format.table {
		return nil
	}
	return r.labelDocuments()
}

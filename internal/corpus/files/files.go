// Package files reads a user's own corpus, in the form she already has it.
//
// A corpus is one file, a folder or a zip archive, or a training and a test part that are
// one each. Tables (CSV, TSV, workbooks, JSON Lines) give a text for each row. Documents
// (plain text, Word, CoNLL-U, TEI) give their labels by folder, by file name, by their own
// metadata or by a table of metadata.
//
// [Read] has four steps: list the files, have package formats read each, label and choose the
// records, and clean them into a corpus. Whatever a step leaves out is counted in the
// warnings. [Survey] looks at a path first and proposes the options, and [ReadUnlabelled]
// reads the texts that a classifier is asked about.
package files

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Options say how to read the files. The zero value suits a folder of texts, and a
// table with the columns "text" and "label".
type Options struct {
	// Language selects the abbreviations that do not end a sentence.
	Language string `yaml:"-"`
	// KeepTypography leaves quotation marks, dashes and the like as they are.
	KeepTypography bool `yaml:"-"`
	// Encoding is that of files without a byte-order mark. The default is UTF-8.
	Encoding string `yaml:"encoding,omitempty"`
	// NameEncoding is that of the names in a zip archive which does not mark them as UTF-8.
	NameEncoding string `yaml:"name-encoding,omitempty"`
	// Format is the files' format. The default comes from each file's extension.
	Format string `yaml:"format,omitempty"`
	// Separator stands between a table's cells: a character, or "tab". By default it is found.
	Separator string `yaml:"separator,omitempty"`
	// Sheet names the sheet to read, in a workbook that has several.
	Sheet string `yaml:"sheet,omitempty"`
	// Text names a table's column of texts, or numbers it from 1.
	Text string `yaml:"text,omitempty"`
	// Column names the column of unlabelled texts, which a table must then have. Text is only a hint for those.
	Column string `yaml:"-"`
	// Label names the field of the classes, or is "none". A field is a column of the table or
	// of the metadata; for documents also "folder", "subfolder", "file", the number of a piece
	// of the file name, a CoNLL-U comment or a TEI element.
	Label string `yaml:"-"`
	// Bins are the numbers or dates, in rising order, at which the label's field starts a new class.
	Bins []string `yaml:"-"`
	// BinNames, if given, name those classes.
	BinNames []string `yaml:"-"`
	// Group names the field of authors, speakers or books, or is "none". The default is a field
	// named group, or one that behaves as authors do.
	Group string `yaml:"-"`
	// OnlyGroup keeps the group even where a field of people holds whole groups.
	OnlyGroup bool `yaml:"-"`
	// Number names a field of numbers or dates, such as a year, an age or a rating.
	Number string `yaml:"number,omitempty"`
	// Decimal is the decimal mark, "point" or "comma", for fields whose cells do not show it.
	Decimal string `yaml:"decimal,omitempty"`
	// Place names the fields of latitude and longitude, or one that holds both.
	Place []string `yaml:"-"`
	// Pair names the field that the versions of one item share, or is "line" for files that are aligned line by line.
	Pair string `yaml:"pair,omitempty"`
	// Covariates are the fields to hold constant.
	Covariates []Binned `yaml:"-"`
	// ID names a table's column of unique names for the texts.
	ID string `yaml:"id,omitempty"`
	// Part names the field that says train, test or dev.
	Part string `yaml:"part,omitempty"`
	// Header tells whether a table with numbered columns has one. By default it has
	// if its first row holds usual column names.
	Header *bool `yaml:"header,omitempty"`
	// Unit is "file", the default, or "line" for plain text with one text on each line.
	Unit string `yaml:"unit,omitempty"`
	// MultiLabel is "skip", the default, to count texts with several labels but not
	// compare them, "class" to make each combination of labels a class, or "keep" to give
	// such a text each of its labels.
	MultiLabel string `yaml:"multi-label,omitempty"`
	// MatchCase keeps apart labels and groups that differ only in letter case.
	MatchCase bool `yaml:"match-case,omitempty"`
	// Missing lists the cells that stand for no value. The default has NA, #N/A, NaN and NULL.
	Missing []string `yaml:"missing,omitempty"`
	// Metadata are tables with more fields for each text. Each may be joined by a field of those before it.
	Metadata []*Metadata `yaml:"-"`
	// Where keeps only the texts that meet all these conditions.
	Where []Condition `yaml:"-"`
	// Disputed are files and folders of unlabelled texts, which are kept apart from the others.
	Disputed []Root `yaml:"-"`
}

// Root is a file, folder or zip archive of texts.
type Root struct {
	Path string
	// Part is Unassigned where the names of files and folders may tell it.
	Part corpus.Part
	// Encoding, if given, stands in for that of the options.
	Encoding string
}

// file is a file with its place in the corpus.
type file struct {
	formats.File
	// folders lead from the root to the file, but for those that name a part or that all files share.
	folders []string
	part    corpus.Part
	// keys names the fields that a table's records have cells for.
	keys header
}

// record is a text with its fields. Its ID is unique in the corpus, unless a table's own column is at fault.
type record struct {
	formats.Text
	file                        *file
	label, group, pair, stratum string
	value                       corpus.Value
	// lacks names the first thing for want of which the text is left out.
	lacks string
	// cells holds a row's fields, in the order of its file's keys.
	cells []string
	// metadata holds the text's rows in the tables of metadata.
	metadata []*metadataRow
}

func (rec *record) place() string { return rec.file.Place(rec.Line) }

// reading is the state of one call of Read.
type reading struct {
	Options
	// unlabelled is set where every row and line is wanted, and none has a label.
	unlabelled bool
	// byLine is set where documents are paired line by line.
	byLine bool
	// groupGiven means that the user named the group.
	groupGiven bool
	tables     []*metadataTable
	// notes are warnings that count nothing.
	notes   []string
	records []record
	losses  formats.Tally
	// arrived counts the records by their files' part, before any is left out.
	arrived  map[corpus.Part]int
	archives []io.Closer
}

// Read reads the roots as one corpus.
func Read(options Options, roots ...Root) (*corpus.Corpus, error) {
	return (&reading{Options: options}).read(roots)
}

func (r *reading) read(roots []Root) (*corpus.Corpus, error) {
	defer r.close()
	c := &corpus.Corpus{Language: r.Language, Number: r.Number, Placed: r.Place != nil}
	for _, covariate := range r.Covariates {
		c.Covariates = append(c.Covariates, covariate.Field)
	}
	err := r.readMetadata()
	if err != nil {
		return nil, err
	}
	if err := r.readAll(roots); err != nil {
		return nil, err
	}
	if err := r.assign(); err != nil {
		return nil, err
	}
	if c.Texts, err = r.texts(); err != nil {
		return nil, err
	}
	if err := r.addDisputed(c); err != nil {
		return nil, err
	}
	if len(c.Texts) == 0 {
		return nil, fmt.Errorf("%s holds no labelled text%s", roots[0].Path, r.losses.Summary())
	}
	c.Warnings = append(r.losses.Warnings(), r.notes...)
	return c, nil
}

func (r *reading) readAll(roots []Root) error {
	files, err := r.list(roots)
	if err != nil {
		return err
	}
	if !files[0].Format.Table && (r.Text != "" || r.ID != "") {
		return errors.New("the keys `text` and `id` name a table's columns, and these files are documents; remove them, or set `format: csv`")
	}
	r.byLine, r.arrived = r.Pair == LinePairs && !files[0].Format.Table, map[corpus.Part]int{}
	for _, f := range files {
		before := len(r.records)
		if err := r.readFile(f); err != nil {
			return err
		}
		r.arrived[f.part] += len(r.records) - before
	}
	return nil
}

func (r *reading) reader() *formats.Reader {
	fields := r.wanted()
	for _, t := range r.tables {
		fields = append(fields, t.keyField())
	}
	if r.Label == "" {
		fields = append(fields, labelFields()...)
	}
	return &formats.Reader{Language: r.Language, Separator: r.Separator, Sheet: r.Sheet, Header: r.Header, Named: r.Format != "",
		Lines: r.Unit == "line" || r.byLine, Blanks: r.unlabelled || r.byLine, Unlabelled: r.unlabelled, Fields: fields, Losses: &r.losses}
}

// addRecord appends one of many records, with so many likely to follow. Left to itself, append would copy them all five times over.
func (r *reading) addRecord(rec record, likely int) {
	if len(r.records) == cap(r.records) {
		r.records = slices.Grow(r.records, likely)
	}
	r.records = append(r.records, rec)
}

func (r *reading) close() {
	for _, archive := range r.archives {
		archive.Close()
	}
}

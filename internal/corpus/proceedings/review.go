package proceedings

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

type correction struct {
	path, name, value string
	line              int
	used              bool
}

func (c *correction) errorf(format string, args ...any) error {
	return textfile.Errorf(c.path, c.line, format, args...)
}

// Review is the CSV in which a person answers questions.
type Review struct {
	// titles, columns and rows are the file as it stands, with the user's own additions.
	titles      []delimited.Row
	columns     []string
	rows        [][]table.Cell
	listed      map[subject]bool
	corrections map[subject]*correction
	inOrder     []*correction
}

// ReadReview reads a review. A file that does not exist yet is an empty one.
func ReadReview(path string) (*Review, error) {
	r := &Review{columns: reviewColumns(), listed: map[subject]bool{}, corrections: map[subject]*correction{}}
	file, err := delimited.Open(path, "")
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		defer file.Close()
		err = r.read(file, path)
	}
	return r, mustBeUTF8(err, `save the review as "CSV UTF-8"`)
}

func (r *Review) read(file *delimited.Reader, path string) error {
	// A row typed by hand may end before its correction.
	columns, err := file.Header("kind", "name")
	if err != nil {
		return err
	}
	answer := file.Column("correction")
	if answer < 0 {
		return file.Errorf(`no column is named "correction"; add it, and write the answers there`)
	}
	for r.titles, r.columns = file.Titles(), file.Names(); file.Next(); {
		row := lists.Map(file.Row().Cells, func(cell string) table.Cell { return table.Cell{Text: table.Unprotect(cell)} })
		fix := &correction{path: path, line: file.Row().Line, name: row[columns[1]].Text, value: row[answer].Text}
		about := subjectOf(row[columns[0]].Text, fix.name)
		if about.kind != speakerKind && about.kind != birthplaceKind {
			return file.Errorf("the kind %q is neither %s nor %s", about.kind, speakerKind, birthplaceKind)
		}
		r.rows, r.listed[about] = append(r.rows, row), true
		if other := r.corrections[about]; other == nil && fix.value != "" {
			r.corrections[about], r.inOrder = fix, append(r.inOrder, fix)
		} else if fix.value != "" && !strings.EqualFold(other.value, fix.value) {
			return file.Errorf("line %d has another correction for %q; remove one", other.line, fix.name)
		}
	}
	return file.Err()
}

// correction returns the answer about a name, or nil.
func (r *Review) correction(kind, name string) *correction {
	fix := r.corrections[subjectOf(kind, name)]
	if fix != nil {
		fix.used = true
	}
	return fix
}

func (r *Review) unused() []string {
	var warnings []string
	for _, fix := range r.inOrder {
		if !fix.used {
			warnings = append(warnings, fmt.Sprintf("The correction for %q on line %d of the review applies to no speech.", fix.name, fix.line))
		}
	}
	return warnings
}

// Corrections returns the answers in a form that does not depend on how they were saved.
func (r *Review) Corrections() []string {
	var all []string
	for about, fix := range r.corrections {
		all = append(all, fmt.Sprintf("%s %q %q", about.kind, about.name, fix.value))
	}
	slices.Sort(all)
	return all
}

// Extended returns the review with the questions that it lacks added below, and how
// many those are. Every cell that it had stays.
func (r *Review) Extended(questions []Question) (csv []byte, added int) {
	t := table.New(r.columns...)
	t.Rows = slices.Clone(r.rows)
	for _, question := range questions {
		if r.listed[subjectOf(question.Kind, question.Name)] {
			continue
		}
		row := make([]any, len(r.columns))
		for i, column := range r.columns {
			if at := delimited.Find(reviewColumns(), column); at != nil {
				row[i] = question.cells()[at[0]]
			}
		}
		t.Add(row...)
	}
	// Excel takes a file for UTF-8 only if it starts with a byte-order mark.
	csv = []byte("\ufeff")
	for _, title := range r.titles {
		csv = append(csv, table.New(title.Cells...).CSV()...)
	}
	return append(csv, t.CSV()...), len(t.Rows) - len(r.rows)
}

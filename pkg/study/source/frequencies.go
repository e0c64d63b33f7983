package source

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/numbers"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Frequencies holds each text's relative frequencies, for a corpus that has nothing else.
type Frequencies struct {
	Features []string
	Rows     [][]float64
}

type frequencyOptions struct {
	// Frequencies names a table of texts and features, as stylo writes and reads it.
	Frequencies *spec.Node `yaml:"frequencies" json:"-"`
	// Texts says whether the texts are its rows or its columns. The default is found from names such as Austen_Emma.
	Texts string `yaml:"texts,omitempty" choices:"rows,columns"`
	// Label and Group name columns. By default a text's label is its name up to the first underscore.
	Label string `yaml:"label,omitempty"`
	Group string `yaml:"group,omitempty"`
}

func openFrequencies(ctx context.Context, d *Declaration) error {
	var o frequencyOptions
	if err := d.Decode(&o); err != nil {
		return err
	}
	file, err := d.Env.Inputs.Resolve(o.Frequencies)
	if err = cmp.Or(err, d.Env.Inputs.Fetch(ctx)); err != nil {
		return err
	}
	t, err := numbers.Read(file.Path, file.Encoding)
	if err != nil {
		return o.Frequencies.Errorf("%w", err)
	}
	byColumn := o.Texts == "" && o.Label == "" && namesTexts(t.Header[1:])
	if byColumn && !slices.ContainsFunc(t.Rows, func(row delimited.Row) bool { return !namesTexts(row.Cells[:1]) }) {
		return o.Frequencies.Errorf("both the rows and the columns of %s are named like texts; say `texts: rows` or `texts: columns`", file.Name)
	}
	if byColumn || o.Texts == "columns" {
		transpose(t)
	}
	texts := &corpus.Corpus{}
	d.Frequencies, err = o.read(t, texts)
	if err != nil {
		return o.Frequencies.Errorf("%w", err)
	}
	if d.Frequencies.makeRelative() {
		d.Output.Note("The table holds counts, so each was taken in per cent of its text's total in the table.")
	}
	d.typeset = true
	d.Provide([]any{file.Digest, file.Encoding, o}, texts)
	return nil
}

func namesTexts(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return strings.Index(name, "_") < 1 })
}

// transpose leaves each new row the line 0, since it runs through the whole file.
func transpose(t *numbers.Table) {
	turned := make([]delimited.Row, len(t.Header))
	for column, name := range t.Header {
		turned[column].Cells = []string{name}
		for _, row := range t.Rows {
			turned[column].Cells = append(turned[column].Cells, row.Cells[column])
		}
	}
	t.Header, t.Rows = turned[0].Cells, turned[1:]
}

func (o frequencyOptions) read(t *numbers.Table, texts *corpus.Corpus) (*Frequencies, error) {
	label, group := t.Column(o.Label), t.Column(o.Group)
	if o.Label != "" && label < 0 || o.Group != "" && group < 0 {
		return nil, fmt.Errorf("%s lacks the column that `label` or `group` names", t.Path)
	}
	f, seen := &Frequencies{}, map[string]bool{}
	var columns []int
	for column := 1; column < len(t.Header); column++ {
		if (o.Label == "" || column != label) && (o.Group == "" || column != group) {
			columns, f.Features = append(columns, column), append(f.Features, t.Header[column])
		}
	}
	for i, row := range t.Rows {
		text, err := o.text(row, label, group)
		if err != nil || seen[text.ID] {
			return nil, t.Errorf(row, "%w", cmp.Or(err, fmt.Errorf("the text %s comes twice; keep one", text.ID)))
		}
		values := make([]float64, len(columns))
		for k, column := range columns {
			if values[k], err = t.Number(row, column); err != nil {
				return nil, err
			} else if values[k] < 0 {
				return nil, t.Errorf(row, "%s has a frequency below 0; bring other numbers as the feature set `table`", text.ID)
			}
		}
		// One made-up word stands for the text, so that equal rows, and only those, are copies.
		twin := slices.IndexFunc(f.Rows, func(other []float64) bool { return slices.Equal(other, values) })
		if twin < 0 {
			twin = i
		}
		text.Sentences = []string{fmt.Sprint("text", twin)}
		seen[text.ID], f.Rows, texts.Texts = true, append(f.Rows, values), append(texts.Texts, text)
	}
	return f, nil
}

func (o frequencyOptions) text(row delimited.Row, label, group int) (text corpus.Text, err error) {
	text.ID = row.Cells[0]
	if o.Group != "" {
		text.Group = row.Cells[group]
	}
	if o.Label != "" {
		text.Label = row.Cells[label]
	} else if namesTexts(row.Cells[:1]) {
		text.Label, _, _ = strings.Cut(text.ID, "_")
	}
	if text.Label == "" {
		err = fmt.Errorf("%q has no label; name texts as in Austen_Emma, name a column with `label`, or say `texts: columns`", text.ID)
	}
	return text, err
}

// makeRelative divides counts by their row's total, and reports whether they were counts.
func (f *Frequencies) makeRelative() bool {
	for _, row := range f.Rows {
		if slices.ContainsFunc(row, func(value float64) bool { return value != math.Trunc(value) }) {
			return false
		}
	}
	for _, row := range f.Rows {
		floats.Scale(100/max(1, floats.Sum(row)), row)
	}
	return true
}

package results

import (
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// Columns says what the columns of a table are, so that claims, sweeps and diff need not guess.
type Columns struct {
	// Keys name a row.
	Keys []string `json:"keys"`
	// Value is the estimate, and Interval the two ends of its 95% confidence interval.
	Value    string    `json:"value,omitempty"`
	Interval [2]string `json:"interval,omitzero"`
	// P is a p-value, before any correction.
	P string `json:"p,omitempty"`
	// Sides hold the values of the two classes that a row compares. The keys first and second name those, or else classes does.
	Sides [2]string `json:"sides,omitzero"`
	// Phrases word a row for readers where the usual way would mislead. A key, or key=value, has a phrase such as
	// "on the %s test set", and "" names what the rows measure.
	Phrases map[string]string `json:"phrases,omitempty"`
}

// LowHigh is the usual Interval.
var LowHigh = [2]string{"low", "high"}

// Keyed returns the columns of a Condition, and more, as Keys.
func Keyed(more ...string) []string {
	return append([]string{"corpus", "features", "model", "classes"}, more...)
}

// AddEstimates adds a table of results as a file. Claims can be about its rows, a sweep sets them side by side,
// and diff tests each against its interval. The first such table is the one that a sweep draws, and that a claim means by default.
func (o *Output) AddEstimates(name string, t *table.Table, columns Columns) {
	further := slices.ContainsFunc(o.Files, func(f File) bool { return f.Declaration.Role == RoleEstimates })
	o.AddDerived(name, t, columns)
	declared := &o.Files[len(o.Files)-1].Declaration
	declared.Role, declared.Further = RoleEstimates, further
}

// AddDerived is AddEstimates for a table that follows from other files, and so is only for claims.
func (o *Output) AddDerived(name string, t *table.Table, columns Columns) {
	o.AddCSV(name, t)
	o.Declare(name, columns)
	for _, column := range slices.Concat(columns.Keys, columns.Interval[:], columns.Sides[:], []string{columns.Value, columns.P}) {
		if column != "" && t.Index(column) < 0 {
			panic("results: " + name + " has no column " + column + " to declare")
		}
	}
}

// Declare gives a file that was added its columns.
func (o *Output) Declare(name string, columns Columns) {
	o.Files[slices.IndexFunc(o.Files, func(f File) bool { return f.Name == name })].Declaration.Columns = &columns
}

// Stated returns a row's value and interval in the form of a summary's. Keys beyond those of a Condition join its Classes.
func (c *Columns) Stated(columns []string, row []table.Cell) SummaryRow {
	cell := func(column string) table.Cell { return table.Field(columns, row, column) }
	s := SummaryRow{Metric: c.Value, Mean: cell(c.Value).Float(), SD: math.NaN(), Low: cell(c.Interval[0]).Float(), High: cell(c.Interval[1]).Float()}
	fields := map[string]*string{"corpus": &s.Corpus, "features": &s.Features, "model": &s.Model, "metric": &s.Metric}
	var others []string
	for _, key := range c.Keys {
		if fields[key] != nil {
			*fields[key] = cell(key).Text
		} else {
			others = append(others, cell(key).Text)
		}
	}
	s.Classes = strings.Join(others, ", ")
	return s
}

// numerals returns the columns of text that would pass for numbers once they are written, such as classes that are years.
func numerals(t *table.Table) (columns []string) {
	for i, column := range t.Columns {
		isWord := func(row []table.Cell) bool { return row[i].Text != "" && math.IsNaN(row[i].Float()) }
		if !t.Numeric(i) && !HoldsNames(column) && !slices.ContainsFunc(t.Rows, isWord) {
			columns = append(columns, column)
		}
	}
	return columns
}

// HoldsNames reports whether this package's own sheets have text under a column, even where every class is a year.
func HoldsNames(column string) bool {
	return slices.Contains(Keyed("metric", "class", "feature", "document", "unit", "stratum", "label", "item", "list",
		"other_features", "other_model", "row", "column"), column)
}

// HoldsText reports whether a column of one of the tree's files is text, whatever it looks like.
func (t *Tree) HoldsText(file, column string) bool {
	declared := t.Manifest.Roles[file]
	if t.Manifest.Format < 3 {
		declared.Text = formerText
	}
	return HoldsNames(column) || slices.Contains(declared.Text, column) ||
		column == "predicted" && declared.Role == RolePredictions && !declared.Target.Numeric()
}

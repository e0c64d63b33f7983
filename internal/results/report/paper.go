package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// paperTable is one of a paper's tables in its own shape, with our figures beside its own.
type paperTable struct {
	Name string
	// Subject is the first sentence of our own table's caption.
	Subject string
	// Caveat says where the table is not comparable with ours.
	Caveat  string
	Columns []string
	Rows    []paperRow
	// Measured counts the cells that this run has a figure for, of Published.
	Measured, Published int
	// Furthest is the cell that differs most.
	Furthest paperCell
}

type paperRow struct {
	Corpus, Name string
	Cells        []paperCell
}

// paperCell holds figures as they are printed. It is empty where the paper has no cell.
type paperCell struct {
	Place, Published, Measured, Difference string
	distance                               float64
}

// entry is a row of published.csv.
type entry struct {
	corpus, row, column string
	published, measured table.Cell
}

func paperTables(tree *results.Tree) (tables []paperTable, err error) {
	if !tree.Has(results.PublishedFile) {
		return nil, nil
	}
	t, err := tree.Table(results.PublishedFile)
	if err != nil {
		return nil, err
	}
	if len(t.Columns) < 6 {
		return nil, fmt.Errorf("%s has only the columns %q", results.PublishedFile, t.Columns)
	}
	names, byTable := lists.Group(t.Rows, func(row []table.Cell) string { return row[0].Text })
	for i, name := range names {
		t := newPaperTable(name, lists.Map(byTable[i], func(row []table.Cell) entry {
			title := tree.Titles.Of
			return entry{title("corpus", row[1].Text), title("features", row[2].Text), title("classes", row[3].Text), row[4], row[5]}
		}))
		t.Subject, t.Caveat = subjectOf(tree, "tables/table"+name), tree.Manifest.Caveats[name]
		tables = append(tables, t)
	}
	return tables, nil
}

func subjectOf(tree *results.Tree, exhibit string) string {
	for _, e := range tree.Manifest.Experiments {
		if at := slices.IndexFunc(e.Tables, func(shown results.Exhibit) bool { return shown.Path == exhibit }); at >= 0 {
			sentence, _, _ := strings.Cut(e.Tables[at].Caption+" ", ". ")
			return sentence
		}
	}
	return ""
}

func newPaperTable(name string, entries []entry) paperTable {
	t := paperTable{Name: name, Published: len(entries), Columns: lists.Distinct(entries, func(e entry) string { return e.column })}
	decimals := map[string]int{}
	for _, e := range entries {
		_, fraction, _ := strings.Cut(e.published.Text, ".")
		decimals[e.column] = max(decimals[e.column], len(fraction))
	}
	rows := lists.Distinct(entries, func(e entry) [2]string { return [2]string{e.corpus, e.row} })
	for _, e := range entries {
		row := slices.Index(rows, [2]string{e.corpus, e.row})
		if row == len(t.Rows) {
			t.Rows = append(t.Rows, paperRow{e.corpus, e.row, make([]paperCell, len(t.Columns))})
		}
		c := e.cell(decimals[e.column])
		t.Rows[row].Cells[slices.Index(t.Columns, e.column)] = c
		if c.Measured == "" {
			continue
		}
		if t.Measured++; t.Measured == 1 || c.distance > t.Furthest.distance {
			t.Furthest = c
		}
	}
	return t
}

// cell rounds as the paper does, and shows the difference between the figures as printed.
func (e entry) cell(decimals int) paperCell {
	measured := table.Fixed(e.measured.Float(), decimals)
	if measured.Text != "" && decimals == 0 && measured.Float() != e.measured.Float() {
		return e.cell(2) // a paper's 1.00 reads 1 in the file
	}
	difference := table.Fixed(measured.Float()-e.published.Float(), decimals)
	c := paperCell{
		Place:     strings.TrimPrefix(strings.Join([]string{e.corpus, e.row, e.column}, ", "), ", "),
		Published: table.Fixed(e.published.Float(), decimals).Text, Measured: measured.Text,
		Difference: strings.Replace(difference.Text, "-", "−", 1), distance: math.Abs(e.measured.Float() - e.published.Float()),
	}
	if difference.Float() > 0 {
		c.Difference = "+" + c.Difference
	}
	return c
}

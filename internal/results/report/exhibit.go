package report

import (
	"cmp"
	"html/template"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// foldedFrom is the number of rows from which a table shows only its top until asked.
	foldedFrom = 19
	// mostCells keeps the page quick to open. The table's file has every row.
	mostCells = 20_000
	// wrappedFrom is the length of text from which a column may take several lines.
	wrappedFrom = 32
	// mostNames is how many columns a phone stacks to name a row.
	mostNames = 3
)

type caption struct {
	results.Exhibit
	// Name is a paper's, such as "Table 2", if the exhibit has one. Caveat says where it is not comparable with the paper's.
	Name, Caveat string
	Extensions   []string
}

// newCaption calls table2 "Table 2".
func newCaption(tree *results.Tree, exhibit results.Exhibit, extensions ...string) caption {
	absent := func(extension string) bool { return !tree.Has(exhibit.Path + "." + extension) }
	c := caption{Exhibit: exhibit, Extensions: slices.DeleteFunc(extensions, absent)}
	for prefix, word := range map[string]string{"table": "Table ", "figure": "Figure "} {
		if number, cut := strings.CutPrefix(c.File(), prefix); cut && strings.IndexFunc(number, unicode.IsDigit) == 0 {
			c.Name = word + strings.Replace(number, "-", ", ", 1)
		}
	}
	if number, cut := strings.CutPrefix(exhibit.Path, "tables/table"); cut {
		c.Caveat = tree.Manifest.Caveats[number]
	}
	return c
}

// File returns the name by which specs and notebooks know the exhibit.
func (c caption) File() string { return path.Base(c.Path) }

// grid is a table as the page shows it.
type grid struct {
	Caption caption
	Header  []cell
	Rows    [][]cell
	// Total counts the rows that are left out too.
	Total  int
	Folded bool
	// Image, unless nil, is the figure of the same name.
	Image *image
}

// cell is a text with the class that sets it. The first of a row has the row's other names
// as More, for a phone to show beneath it in place of their cells.
type cell struct {
	Text, Class, More string
	Linked            template.HTML
}

func newGrid(c caption, t *table.Table, links *linker) grid {
	g := grid{Caption: c, Total: len(t.Rows), Folded: len(t.Rows) >= foldedFrom}
	rows := t.Rows[:min(len(t.Rows), max(foldedFrom, mostCells/len(t.Columns)))]
	names := 0
	for column, name := range t.Columns {
		class := columnClass(rows, column)
		// A feature keeps its own cell, since a stacked name is no link.
		stacks := column < min(mostNames, len(t.Columns)-1) && (column == 0 || !slices.Contains(results.FeatureColumns(), name))
		if column == names && stacks && (class == "t" || results.HoldsNames(name) || name == "of") {
			names, class = names+1, nameClass(column, class)
		}
		g.Header = append(g.Header, cell{Text: name, Class: class})
	}
	for i, row := range rows {
		cells := slices.Clone(g.Header)
		for column := range cells {
			cells[column].Text = row[column].Text
			cells[column].Linked = links.cell(i, t.Columns[column], row[column].Text)
		}
		g.Rows = append(g.Rows, cells)
	}
	for _, row := range append(g.Rows[:len(g.Rows):len(g.Rows)], g.Header) {
		for column := 1; column < names; column++ {
			if row[column].Text != "" {
				row[0].More += " · " + row[column].Text
			}
		}
	}
	return g
}

// nameClass has k for the names that a phone shows beneath a row's first, and keeps long ones wrapping.
func nameClass(column int, class string) string {
	switch {
	case column == 0:
		return cmp.Or(class, "t")
	case class == "w":
		return "k w"
	}
	return "k"
}

// columnClass is empty for numbers, w for text that wraps, and t for short text.
func columnClass(rows [][]table.Cell, column int) string {
	class := ""
	for _, row := range rows {
		switch c := row[column]; {
		case len(c.Text) >= wrappedFrom:
			return "w"
		case c.Text != "" && math.IsNaN(c.Float()):
			class = "t"
		}
	}
	return class
}

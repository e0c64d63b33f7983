// Package results builds, writes and opens results trees.
//
// Each experiment gives an Output. A Tree gathers them under a Manifest, and Write
// puts the tree in a folder without losing anything that isogloss did not write.
//
// A file that several kinds write, or that is read back, is a [Sheet]: its columns are the
// fields of one type, and the manifest declares its [Role]. A kind adds rows with
// Summary.Add(&output, rows), and Summary.Read(tree.In("scores")) gets them back.
package results

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/table"
)

// Output is all that one experiment adds to a tree.
type Output struct {
	// Files go into the experiment's folder.
	Files   []File
	Tables  []Table
	Figures []Figure
	// Findings say in a plain sentence each what was found, and how sure it is. Warnings say
	// what could change such a conclusion. Notes say how the results came about.
	Findings, Warnings, Notes []string
	// Method ends the experiment's part of the methods paragraph, with the steps that the data allowed.
	Method string
}

// File is a name with slashes, and content.
type File struct {
	Name string
	Data []byte
	// Stored, in place of Data, is the path of content that may outgrow memory. It lies
	// in the folder of a task that Stores, and SHA256 is its hash in hexadecimal.
	Stored, SHA256 string
	// Declaration goes into the manifest, if it says anything.
	Declaration Declaration
	// Quotes marks a file that holds sentences of the corpus. It goes under Local, unless the spec allows quotations.
	Quotes bool
	// Private marks a file that tells where single texts are from. It always goes under Local.
	Private bool
}

func (f File) content() ([]byte, error) {
	if f.Stored != "" {
		return os.ReadFile(f.Stored)
	}
	return f.Data, nil
}

// Table is a table for readers. It goes into tables/ and the report.
type Table struct {
	Name, Caption string
	Table         *table.Table
	// Cells are set beside a paper's if the spec publishes this table as one of its.
	Cells []Cell
	// Holds maps a column that has the names of corpora or of feature sets to corpus or features, so that readers see their titles.
	Holds map[string]string
	// FeatureLists are the cells that the report leads to the explorer, besides those of FeatureColumns.
	FeatureLists []FeatureList
}

// Cell is a measured value under the keys of published.csv.
type Cell struct {
	Corpus, Row, Column string
	Value               float64
}

// Figure is a drawn chart. It goes into figures/ and the report.
type Figure struct {
	Name, Caption string
	// By this type, a task's key knows to follow package chart.
	chart.Drawing
}

// AddCSV adds a table as a file, gzipped if the name ends in .gz.
func (o *Output) AddCSV(name string, t *table.Table) {
	o.Files = append(o.Files, File{Name: name, Data: pack(name, func(out io.Writer) { _ = t.Print(out, "csv") }),
		Declaration: Declaration{Text: numerals(t)}})
}

// AddTable adds a table for readers.
func (o *Output) AddTable(name, caption string, t *table.Table, cells ...Cell) *Table {
	o.Tables = append(o.Tables, Table{Name: name, Caption: caption, Table: t, Cells: cells})
	return &o.Tables[len(o.Tables)-1]
}

// AddFigure draws a chart and adds it.
func (o *Output) AddFigure(name, caption string, c chart.Chart) error {
	d, err := chart.Draw(c)
	if err != nil {
		return fmt.Errorf("drawing %s: %w", name, err)
	}
	if d.FontAdvice != "" {
		o.Warn(d.FontAdvice + " Then run again.")
	}
	o.Figures = append(o.Figures, Figure{name, caption, d})
	return nil
}

// Outdated reports whether a font that a figure lacked has been installed since, or the cache with a Stored file has moved.
func (o *Output) Outdated() bool {
	moved := func(f File) bool {
		_, err := os.Stat(f.Stored)
		return f.Stored != "" && err != nil
	}
	return slices.ContainsFunc(o.Files, moved) || slices.ContainsFunc(o.Figures, func(f Figure) bool {
		return f.FontAdvice != "" && f.FontAdvice != chart.FontAdvice(string(f.SVG))
	})
}

// Find adds findings that are not there yet.
func (o *Output) Find(findings ...string) { o.Findings = appendNew(o.Findings, findings) }

// Warn adds warnings that are not there yet.
func (o *Output) Warn(warnings ...string) { o.Warnings = appendNew(o.Warnings, warnings) }

// Note adds notes that are not there yet.
func (o *Output) Note(notes ...string) { o.Notes = appendNew(o.Notes, notes) }

func appendNew(list, items []string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Package prediction holds the record of a classification experiment, and derives scores,
// agreement, intervals and comparisons from it.
package prediction

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/table"
)

// File is the name of the record in an experiment's folder.
const File = "predictions.csv.gz"

// Key names a condition.
type Key struct{ Corpus, Features, Model, Classes string }

// Record is the prediction for one test document.
type Record struct {
	Seed   int64
	Sample string
	Fold   int
	// Document is equal across conditions, translations and runs where its sentences are.
	Document string
	// Unit is what intervals take as independent: the document's group, its text, or itself.
	Unit string
	// Pooled marks a document that this seed alone put together, of the same texts that
	// other seeds' documents are made of.
	Pooled           bool
	Label, Predicted string
}

// Cell is a condition with all its predictions, in the order of seed, sample and fold.
type Cell struct {
	Key
	Records []Record
}

func columns() []string {
	return []string{"corpus", "features", "model", "classes", "seed", "sample", "fold", "document", "unit", "pooled", "label", "predicted"}
}

// Table returns the record as it is stored. A unit that is its document stays blank.
func Table(cells []Cell) *table.Table {
	t := table.New(columns()...)
	for _, c := range cells {
		for _, r := range c.Records {
			pooled := ""
			if r.Pooled {
				pooled = "true"
			}
			if r.Unit == r.Document {
				r.Unit = ""
			}
			t.Add(c.Corpus, c.Features, c.Model, c.Classes, r.Seed, r.Sample, r.Fold, r.Document, r.Unit, pooled, r.Label, r.Predicted)
		}
	}
	return t
}

// Read undoes Table.
func Read(t *table.Table) ([]Cell, error) {
	if !slices.Equal(t.Columns, columns()) {
		return nil, fmt.Errorf("the columns are %q, not %q", t.Columns, columns())
	}
	var cells []Cell
	at := map[Key]int{}
	for i, row := range t.Rows {
		key := Key{row[0].Text, row[1].Text, row[2].Text, row[3].Text}
		r := Record{Sample: row[5].Text, Document: row[7].Text, Unit: row[8].Text, Pooled: row[9].Text != "", Label: row[10].Text, Predicted: row[11].Text}
		var err error
		if r.Seed, err = strconv.ParseInt(row[4].Text, 10, 64); err == nil {
			r.Fold, err = strconv.Atoi(row[6].Text)
		}
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+2, err)
		}
		if r.Unit == "" {
			r.Unit = r.Document
		}
		if _, met := at[key]; !met {
			at[key], cells = len(cells), append(cells, Cell{Key: key})
		}
		cells[at[key]].Records = append(cells[at[key]].Records, r)
	}
	return cells, nil
}

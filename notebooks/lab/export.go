package lab

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// Export holds what "isogloss export" writes for one corpus.
type Export struct{ exported study.Exported }

// Export returns a corpus's documents, folds and features, as the study's first experiment that cross-validates has them.
func (s Study) Export(corpus string) *Export {
	ctx, stop := interruptible()
	defer stop()
	all := must(study.Export(ctx, program(), s.request(), s.runner()))
	return &Export{pick(all, func(e study.Exported) string { return e.Corpus }, corpus, "the experiment has no corpus")}
}

func (e *Export) String() string {
	sets := lists.Map(e.exported.Features, func(f study.ExportedFeatures) string { return f.Set })
	return fmt.Sprintf("%s: %d documents, with the features %q", e.exported.Corpus, len(e.exported.Documents.Rows), sets)
}

// Documents has a row for each document, with its label, unit, fields and text.
func (e *Export) Documents() *Frame {
	return FromRecords(e.exported.Documents.Records(), "document", "label", "unit", "text")
}

// Folds has a row for each seed and document: the fold that tests it, and those that train on it.
func (e *Export) Folds() *Frame {
	return FromRecords(e.exported.Folds.Records(), "corpus", "classes", "document")
}

// Features has a row for each document, and a column for each feature of a set.
func (e *Export) Features(set string) *Frame {
	f := pick(e.exported.Features, func(f study.ExportedFeatures) string { return f.Set }, set, "the experiment has no feature set")
	t := &table.Table{Columns: f.Header(), Rows: slices.Collect(e.exported.Cells(f))}
	return FromRecords(t.Records(), "document")
}

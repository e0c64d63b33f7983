package lab

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// Export holds what "isogloss export" writes for one corpus.
type Export struct{ exported study.Exported }

// Export returns a corpus's documents, folds and features, as the study's first experiment that cross-validates has them.
func (s Study) Export(corpus string) *Export {
	ctx, stop := interruptible()
	defer stop()
	var names []string
	for _, e := range must(study.Export(ctx, program(), s.request(), s.runner())) {
		if e.Corpus == corpus {
			return &Export{e}
		}
		names = append(names, e.Corpus)
	}
	fail("the experiment has no corpus %q; %s", corpus, choices(names))
	return nil
}

func (e *Export) String() string {
	return fmt.Sprintf("%s: %d documents, with the features %q", e.exported.Corpus, len(e.exported.Documents.Rows), e.sets())
}

func (e *Export) sets() (names []string) {
	for _, f := range e.exported.Features {
		names = append(names, f.Set)
	}
	return names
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
	for _, f := range e.exported.Features {
		if f.Set != set {
			continue
		}
		t := table.New(f.Header()...)
		for row := range e.exported.Cells(f) {
			t.Rows = append(t.Rows, row)
		}
		return FromRecords(t.Records(), "document")
	}
	fail("the experiment has no feature set %q; %s", set, choices(e.sets()))
	return nil
}

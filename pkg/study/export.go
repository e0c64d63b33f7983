package study

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/table"
)

// Exported is what an experiment trains and tests on in one corpus, for use in another program.
type Exported struct {
	Corpus           string
	Documents, Folds *table.Table
	Features         []ExportedFeatures
	Notes            []string
}

// ExportedFeatures is one feature set's counts or numbers, with a row for each of the Documents.
type ExportedFeatures struct {
	Set   string
	Names []string
	*matrix.Matrix
	// Dense means that the values are no counts, and that few of them are 0.
	Dense bool
}

// Header names the columns of [Exported.Cells].
func (f ExportedFeatures) Header() []string {
	header := slices.Concat([]string{"document"}, f.Names)
	if i := slices.Index(f.Names, header[0]); i >= 0 {
		header[1+i] += " (feature)"
	}
	return header
}

// Cells yields a row for each document: its name, and then the values of a set.
func (e Exported) Cells(f ExportedFeatures) iter.Seq[[]table.Cell] {
	return func(yield func([]table.Cell) bool) {
		for i, row := range f.Rows {
			cells := slices.Repeat([]table.Cell{{Text: "0", Number: true}}, 1+f.Columns)
			cells[0] = e.Documents.Rows[i][0]
			for k, column := range row.Columns {
				cells[1+column].Text = strconv.FormatFloat(float64(row.Values[k]), 'f', -1, 32)
			}
			if !yield(cells) {
				return
			}
		}
	}
}

// Exporter gives what an experiment exports, once the tasks that it needs have run.
type Exporter struct {
	Needs  []*task.Task
	Export func(context.Context) ([]Exported, error)
}

// Export returns the documents, folds and features of the spec's first experiment that cross-validates,
// or else those of classify under its defaults.
func Export(ctx context.Context, program Program, request Request, runner Runner) ([]Exported, error) {
	s, err := Open(ctx, program, request)
	if err != nil {
		return nil, err
	}
	entries, err := s.chosenExperiments()
	if err != nil && s.Top.Experiments.Given() {
		return nil, err
	}
	fallback := s.root.With(map[string]any{"export": map[string]string{"kind": "classify"}}).At("export")
	node, kind := s.firstOf(append(entries, fallback), func(k Kind) bool { return k.CrossValidates })
	if node == nil {
		return nil, s.Top.Experiments.Errorf("export needs an experiment that cross-validates")
	}
	// No model is fitted, and the predictions of a given one may not exist yet.
	node.Drop("models", "sweep", "variants", "curves", "permutations")
	e := s.Experiment(node)
	e.Exporter = &Exporter{}
	if _, err := kind.Plan(ctx, e); err != nil {
		return nil, err
	}
	return compute(ctx, s, runner, e.Exporter.Needs, e.Exporter.Export)
}

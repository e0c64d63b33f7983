package study

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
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
func Export(ctx context.Context, program Program, request Request, runner Runner) (exported []Exported, err error) {
	s, err := Open(ctx, program, request)
	if err != nil {
		return nil, err
	}
	exporter, err := s.planExport(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.schedule(exporter.Needs); err != nil {
		return nil, err
	}
	err = s.execute(ctx, runner, func(ctx context.Context) (err error) {
		exported, err = exporter.Export(ctx)
		return err
	})
	return exported, err
}

func (s *Study) planExport(ctx context.Context) (*Exporter, error) {
	entries, err := s.chosenExperiments()
	if err != nil && s.Top.Experiments.Given() {
		return nil, err
	}
	fallback := s.root.With(map[string]any{"export": map[string]string{"kind": "classify"}}).At("export")
	for _, node := range append(entries, fallback) {
		i := slices.IndexFunc(s.program.Kinds, func(k Kind) bool { return k.Name == node.At("kind").Text() })
		if i < 0 || !s.program.Kinds[i].CrossValidates {
			continue
		}
		// No model is fitted, and the predictions of a given one may not exist yet.
		node.Retain(keysBut(node, "models", "sweep", "variants", "curves", "permutations"))
		e := s.Experiment(node)
		e.Exporter = &Exporter{}
		_, err := s.program.Kinds[i].Plan(ctx, e)
		return e.Exporter, err
	}
	return nil, s.Top.Experiments.Errorf("export needs an experiment that cross-validates")
}

func keysBut(node *spec.Node, dropped ...string) (keys []string) {
	entries, _ := node.Entries() // what is no mapping has no kind
	for _, entry := range entries {
		if !slices.Contains(dropped, entry.Key) {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

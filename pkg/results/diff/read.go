package diff

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/table"
)

// side is a tree that has been read into cells.
type side struct {
	*results.Tree
	spec  *spec.Node
	cells []*cell
	// edited names the files that no longer have the manifest's hash.
	edited []string
}

func readTree(tree *results.Tree) (*side, error) {
	s := &side{Tree: tree}
	data, err := tree.Read("spec.yaml")
	if err != nil {
		return nil, err
	}
	name := filepath.Join(tree.Dir, "spec.yaml")
	if s.spec, err = spec.Parse(name, bytes.NewReader(data)); err != nil {
		return nil, err
	}
	if !s.spec.IsMapping() {
		return nil, fmt.Errorf("%s holds no spec; run it again", name)
	}
	for _, section := range tree.Manifest.Experiments {
		cells, err := s.readExperiment(newFolder(tree, section))
		if err != nil {
			return nil, err
		}
		s.cells = append(s.cells, cells...)
	}
	return s, nil
}

// readExperiment takes the results that follow a convention as the experiment's cells, and its
// other files as derived from them. Where none does, every file is a result.
func (s *side) readExperiment(f folder) ([]*cell, error) {
	cells, err := f.summary(s.spec.At("experiments").At(f.Name))
	if err != nil {
		return nil, err
	}
	var others []string
	for _, name := range f.results() {
		found, err := f.conventional(name)
		if err != nil {
			return nil, err
		}
		if cells = append(cells, found...); found == nil {
			others = append(others, name)
		}
	}
	derived := cells != nil
	for _, name := range f.results() {
		sum, err := s.hash(name)
		if err != nil {
			return nil, err
		}
		// The last digits of what is derived from a record may differ between processors.
		if slices.Contains(others, name) && name != f.path(summaryFile) && !f.hasRecord() {
			cells = append(cells, f.plain(name, sum, derived)...)
		}
	}
	return cells, nil
}

// folder is an experiment's part of a tree.
type folder struct {
	results.Section
	tree  *results.Tree
	files []string
}

func newFolder(tree *results.Tree, section results.Section) folder {
	outside := func(name string) bool { return !strings.HasPrefix(name, section.Folder+"/") }
	return folder{section, tree, slices.DeleteFunc(tree.Names(), outside)}
}

func (f folder) path(name string) string { return path.Join(f.Folder, name) }

func (f folder) has(name string) bool { return f.tree.Has(f.path(name)) }

// hasRecord reports whether the experiment keeps what it made of each test item.
func (f folder) hasRecord() bool {
	return f.has(prediction.File) || f.has(segmentsFile) ||
		slices.ContainsFunc(f.files, func(name string) bool { return path.Dir(name) == f.path(countsFolder) })
}

// results lists the experiment's files, or if it has none, its tables and figures.
func (f folder) results() (names []string) {
	if len(f.files) > 0 {
		return f.files
	}
	for _, exhibit := range f.Tables {
		names = append(names, exhibit.Path+".csv")
	}
	for _, exhibit := range f.Figures {
		names = append(names, exhibit.Path+".svg")
	}
	return names
}

// table reads a file of the folder that must have some columns. It returns nil if there is no such file.
func (f folder) table(name string, columns ...string) (*table.Table, error) {
	if !f.has(name) {
		return nil, nil
	}
	t, err := f.tree.Table(f.path(name))
	if err == nil && !hasColumns(t, columns...) {
		return nil, f.damaged(name, fmt.Errorf("it lacks one of the columns %q", columns))
	}
	return t, err
}

func (f folder) damaged(name string, err error) error {
	return fmt.Errorf("%s: %w; run the spec again to restore the file", filepath.Join(f.tree.Dir, f.path(name)), err)
}

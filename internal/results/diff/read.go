package diff

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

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
	written, err := tree.Spec()
	if err != nil {
		return nil, err
	}
	s := &side{Tree: tree, spec: written}
	for _, section := range tree.Manifest.Experiments {
		if err := s.readExperiment(section); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// readExperiment takes the files with a role as the experiment's results, and its other files
// as derived from them. Where none has a role, every file is a result.
func (s *side) readExperiment(section results.Section) error {
	before, hasRecord := len(s.cells), false
	for _, f := range declaredFiles(s.Tree, section) {
		cells, err := f.cells()
		if err != nil {
			return err
		}
		s.cells, hasRecord = append(s.cells, cells...), hasRecord || f.Role == results.RolePredictions || f.Role == results.RoleSegments
	}
	derived := len(s.cells) > before
	for _, name := range resultFiles(s.Tree, section) {
		sum, err := s.Digest(name)
		if err != nil {
			return err
		}
		if sum != s.Manifest.Outputs[name] {
			s.edited = append(s.edited, name)
		}
		// The last digits of what is derived from a record may differ between processors.
		if declarationOf(s.Tree, name).Role == "" && !hasRecord {
			key := Key{Experiment: section.Name, Item: strings.TrimPrefix(name, section.Folder+"/"), Metric: "file"}
			content := func() ([]byte, error) { return s.Unpacked(name) }
			s.cells = append(s.cells, &cell{Key: key, value: math.NaN(), fingerprint: sum, content: content,
				derived: derived || path.Dir(name) == "figures"})
		}
	}
	return nil
}

// resultFiles lists an experiment's files, or if it has none, its tables and figures.
func resultFiles(tree *results.Tree, section results.Section) []string {
	names := slices.DeleteFunc(tree.Names(), func(name string) bool {
		return !strings.HasPrefix(strings.TrimPrefix(name, results.Local+"/"), section.Folder+"/")
	})
	if len(names) > 0 {
		return names
	}
	for _, exhibit := range section.Tables {
		names = append(names, exhibit.Path+".csv")
	}
	for _, exhibit := range section.Figures {
		names = append(names, exhibit.Path+".svg")
	}
	return names
}

// declarationOf gives no role to a list of long phrases, so that it goes by its digest: a published copy lacks it.
func declarationOf(tree *results.Tree, name string) results.Declaration {
	declared := tree.Manifest.Roles[name]
	listed := []results.Role{results.RoleRanking, results.RoleNumbers, results.RoleEstimates}
	if results.IsLocal(name) && slices.Contains(listed, declared.Role) {
		declared.Role = ""
	}
	return declared
}

// file is a file with a role.
type file struct {
	results.Folder
	results.Declaration
	name string
	// base names the experiment or, as in scores/top-100, a point of its sweep.
	base Key
}

// declaredFiles lists an experiment's files that have a role, summaries first.
func declaredFiles(tree *results.Tree, section results.Section) []file {
	var summaries, others []file
	for _, name := range resultFiles(tree, section) {
		base := Key{Experiment: section.Name + strings.TrimPrefix(path.Dir(name), section.Folder)}
		switch f := (file{tree.In(path.Dir(name)), declarationOf(tree, name), path.Base(name), base}); f.Role {
		case "":
		case results.RoleSummary:
			summaries = append(summaries, f)
		default:
			others = append(others, f)
		}
	}
	return append(summaries, others...)
}

// cells returns none for a file that is evidence for another's cells.
func (f file) cells() ([]*cell, error) {
	switch f.Role {
	case results.RoleSummary:
		return f.summary()
	case results.RoleRanking:
		return f.rankings()
	case results.RoleNumbers:
		return f.numbers()
	case results.RoleEstimates:
		return f.estimates()
	}
	return nil, nil
}

// table reads a file whose declaration counts its key columns.
func (f file) table() (*table.Table, error) {
	t, err := f.Tree.Table(path.Join(f.Path, f.name))
	if err == nil && (f.Keys < 0 || f.Keys >= len(t.Columns)) {
		err = f.Damaged(f.name, fmt.Errorf("it has %d columns, of which the manifest calls %d keys", len(t.Columns), f.Keys))
	}
	return t, err
}

// numbers makes a cell of each value to the right of the key columns.
func (f file) numbers() (cells []*cell, err error) {
	t, err := f.table()
	lists, errE := f.effects()
	if err := cmp.Or(err, errE); err != nil {
		return nil, err
	}
	for _, row := range t.Rows {
		key := f.base.with(t.Columns[:f.Keys], row)
		for i, value := range row[f.Keys:] {
			c := &cell{Key: key, value: value.Float(), fingerprint: value.Text}
			if column := t.Columns[f.Keys+i]; column != "value" || c.Metric == "" {
				c.Metric = strings.TrimSpace(c.Metric + " " + column)
			}
			if c.evidence = lists[key.bare()].number(c.Metric); value.Text != "" {
				cells = append(cells, c)
			}
		}
	}
	return cells, nil
}

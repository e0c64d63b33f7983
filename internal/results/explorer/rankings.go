package explorer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// The page lists at most so many rows of a list, and cells of all lists. Any other feature can be typed.
const mostRows, mostCells = 200, 100_000

// ranking is a list of features in a file of the results.
type ranking struct {
	File, Name, Corpus, Set string
	// Columns starts with that of the features.
	Columns []string
	Rows    [][]string
	// Total counts the rows that are left out too.
	Total int
}

// Findings returns the ranked lists and the examples of a tree as an element of the page.
func Findings(tree *results.Tree) (string, error) {
	rankings, errRankings := readRankings(tree)
	examples, errExamples := readExamples(tree)
	if err := cmp.Or(errRankings, errExamples); err != nil {
		return "", err
	}
	return element("findings", map[string]any{"Rankings": rankings, "Examples": examples}, nil)
}

func readRankings(tree *results.Tree) (all []*ranking, err error) {
	width := 0
	for _, name := range tree.Names() {
		declared := tree.Manifest.Roles[name]
		if declared.Role != results.RoleRanking {
			continue
		}
		t, err := tree.Table(name)
		if err != nil {
			return nil, err
		}
		for _, r := range listsOf(name, t, declared.Keys) {
			if width += len(r.Columns); width <= mostCells/5 {
				all = append(all, r)
			}
		}
	}
	for _, r := range all {
		r.Rows = r.Rows[:min(len(r.Rows), max(5, mostCells/width))]
	}
	return all, nil
}

// listsOf divides a table by the columns before that of the features.
func listsOf(file string, t *table.Table, keys int) (lists []*ranking) {
	if !slices.Contains(results.FeatureColumns(), t.Columns[keys]) {
		return nil
	}
	byName := map[string]*ranking{}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.Text
		}
		name := strings.Join(cells[:keys], " · ")
		r := byName[name]
		if r == nil {
			r = &ranking{File: file, Name: name, Corpus: cellOf(t, cells, "corpus"), Set: cellOf(t, cells, "features"), Columns: t.Columns[keys:]}
			byName[name], lists = r, append(lists, r)
		}
		if r.Total++; r.Total <= mostRows {
			r.Rows = append(r.Rows, cells[keys:])
		}
	}
	return lists
}

func cellOf(t *table.Table, cells []string, column string) string {
	if at := slices.Index(t.Columns, column); at >= 0 {
		return cells[at]
	}
	return ""
}

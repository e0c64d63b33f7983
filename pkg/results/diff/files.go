package diff

import (
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// mostPlainCells is the size up to which a table that follows no convention is compared number by number.
const mostPlainCells = 500

// isTable reports whether a file is a plain CSV at the top of its folder. Others may be huge, or kept out of git.
func (f folder) isTable(name string) bool {
	return path.Ext(name) == ".csv" && (path.Dir(name) == f.Folder || len(f.files) == 0)
}

// conventional returns the cells of a file of ranked lists or of metrics, and none for any other.
func (f folder) conventional(name string) ([]*cell, error) {
	if !f.isTable(name) || name == f.path(scoresFile) && f.has(summaryFile) {
		return nil, nil
	}
	t, err := f.tree.Table(name)
	if _, ragged := errors.AsType[*csv.ParseError](err); ragged {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if itemColumn(t) >= 0 {
		return f.rankings(name, t)
	}
	if last := len(t.Columns) - 1; last > 0 && t.Columns[last] == "value" && t.Columns[last-1] == "metric" && t.Index("seed") < 0 {
		return numbers(t, last, Key{Experiment: f.Name}), nil
	}
	return nil, nil
}

// numbers makes a cell of each value to the right of a table's key columns. It returns none
// if two rows have the same key.
func numbers(t *table.Table, keys int, base Key) (cells []*cell) {
	for _, g := range groupRows(t, keys, base) {
		if len(g.rows) > 1 {
			return nil
		}
		for i, value := range g.rows[0][keys:] {
			if value.Text == "" {
				continue
			}
			c := &cell{Key: g.Key, value: value.Float(), fingerprint: value.Text}
			if column := t.Columns[keys+i]; column != "value" || c.Metric == "" {
				c.Metric = strings.TrimSpace(c.Metric + " " + column)
			}
			cells = append(cells, c)
		}
	}
	return cells
}

// plain compares a small table of names and then numbers cell by cell, and any other file by its hash.
func (f folder) plain(name, sum string, derived bool) []*cell {
	key := Key{Experiment: f.Name, Item: strings.TrimPrefix(name, f.Folder+"/")}
	if f.isTable(name) && !derived {
		if t, err := f.tree.Table(name); err == nil && len(t.Rows)*len(t.Columns) <= mostPlainCells {
			if cells := numbers(t, nameColumns(t), key); cells != nil {
				return cells
			}
		}
	}
	key.Metric = "file"
	return []*cell{{Key: key, value: math.NaN(), fingerprint: sum, derived: derived || path.Dir(name) == "figures"}}
}

// nameColumns counts a table's columns up to the last that holds text.
func nameColumns(t *table.Table) (count int) {
	for column := range t.Columns {
		if slices.ContainsFunc(t.Rows, func(row []table.Cell) bool { return row[column].Text != "" && math.IsNaN(row[column].Float()) }) {
			count = column + 1
		}
	}
	return count
}

// hash returns a file's SHA-256 as it is now. For one that was left out of a copy, the manifest's serves.
func (s *side) hash(name string) (string, error) {
	listed := s.Manifest.Outputs[name]
	if s.Dir == "" {
		return listed, nil
	}
	file, err := os.DirFS(s.Dir).Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return listed, nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return "", err
	}
	sum := fmt.Sprintf("%x", digest.Sum(nil))
	if sum != listed {
		s.edited = append(s.edited, name)
	}
	return sum, nil
}

package files

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
)

// Column describes one column of a table.
type Column struct {
	// Key is the column's name, or its number from 1.
	Key string
	// Distinct counts its different values, empty cells aside.
	Distinct int
	// Length is the mean number of bytes in a cell.
	Length float64
	cells  []string
	empty  int
}

// guessColumns describes the columns, and fills in those that the options leave open.
func (r *reading) guessColumns(files []*file) ([]Column, error) {
	o := &r.Options
	columns, err := r.describe(files)
	if err != nil {
		return nil, err
	}
	if len(columns) == 0 {
		return nil, fmt.Errorf("%s has no rows of data", files[0].Path)
	} else if len(columns) == 1 && o.Label != noField {
		return nil, fmt.Errorf("%s is no table with a text and a label in each row; for a corpus of files, name their folder, and for a table give its --separator, or `--label none` if it has texts alone", files[0].Path)
	}
	free := slices.Clone(columns)
	// choose keeps a key that was given, and else takes the first column that a test accepts.
	choose := func(key *string, tests ...func(Column) bool) (chosen Column) {
		if *key != "" {
			tests = []func(Column) bool{func(c Column) bool { return delimited.FoldName(c.Key) == delimited.FoldName(*key) }}
		}
		for _, test := range tests {
			if i := slices.IndexFunc(free, test); i >= 0 {
				chosen, *key = free[i], free[i].Key
				free = slices.Delete(free, i, i+1)
				break
			}
		}
		return chosen
	}
	slices.SortStableFunc(free, func(a, b Column) int { return cmp.Compare(b.Length, a.Length) })
	choose(&o.Text, func(c Column) bool { return formats.RoleOf(c.Key) == formats.TextRole }, func(Column) bool { return true })
	choose(&o.Part, Column.holdsParts)
	slices.SortStableFunc(free, func(a, b Column) int { return a.Distinct - b.Distinct })
	varied := func(wanted formats.Role) func(Column) bool {
		return func(c Column) bool { return formats.RoleOf(c.Key) == wanted && c.Distinct > 1 }
	}
	label := choose(&o.Label, varied(formats.LabelRole), varied(formats.PersonRole), Column.repeats)
	if o.Label == "" {
		return nil, fmt.Errorf("%s: no column looks like a label, with a few values that repeat; name it with --label, or give `--label none`", files[0].Path)
	}
	groups := func(wanted formats.Role) func(Column) bool {
		return func(c Column) bool { return formats.RoleOf(c.Key) == wanted && c.canGroup(label) }
	}
	choose(&o.Group, func(c Column) bool { return delimited.FoldName(c.Key) == groupKey }, groups(formats.PersonRole), groups(formats.GroupRole), func(c Column) bool { return formats.RoleOf(c.Key) == formats.NoRole && c.subdivides(label) })
	return columns, nil
}

func (r *reading) describe(files []*file) ([]Column, error) {
	reader := r.reader()
	named := r.Text != "" && formats.ColumnNumber(r.Text) == 0 || r.Label != "" && r.Label != noField && formats.ColumnNumber(r.Label) == 0
	keys, err := reader.Keys(&files[0].File, named, r.Label == noField)
	r.Header, reader.Losses, reader.Blanks = reader.Header, &formats.Tally{}, false
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	columns := make([]Column, len(keys))
	for _, f := range files {
		err := reader.Scan(&f.File, &formats.Columns{Keys: keys}, func(_ int, cells []string) {
			for i, cell := range cells {
				columns[i].cells = append(columns[i].cells, r.value(cell))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range columns {
		columns[i].Key = keys[i]
		columns[i].measure()
	}
	return slices.DeleteFunc(columns, func(c Column) bool { return c.Distinct == 0 }), nil
}

func (c *Column) measure() {
	const longestLabel = 50
	values := map[string]bool{}
	for _, cell := range c.cells {
		c.Length += float64(len(cell)) / float64(len(c.cells))
		if cell == "" {
			c.empty++
		} else {
			values[cell] = true
		}
	}
	if c.Length < longestLabel {
		spellings := values
		values = map[string]bool{}
		for spelling := range spellings {
			values[FoldValue(spelling)] = true
		}
	}
	c.Distinct = len(values)
}

func (c Column) repeats() bool { return c.Distinct > 1 && 2*c.Distinct <= len(c.cells)-c.empty }

func (c Column) holdsParts() bool {
	return c.Distinct > 1 && !slices.ContainsFunc(c.cells, func(cell string) bool { return partNamed(cell) == "" })
}

// canGroup reports whether the column's values repeat, and are no fewer than the classes.
func (c Column) canGroup(label Column) bool {
	return c.Distinct+c.empty < len(c.cells) && 2*c.empty <= len(c.cells) && c.Distinct >= max(2, label.Distinct)
}

// subdivides reports whether the column cuts the classes into smaller sets, as
// speakers would. That is the only sign of a group in a column of no known name.
func (c Column) subdivides(label Column) bool {
	if c.empty > 0 || !c.repeats() || label.cells == nil || c.Distinct < 2*label.Distinct {
		return false
	}
	labelOf := map[string]string{}
	for i, cell := range c.cells {
		class := FoldValue(label.cells[i])
		if other, seen := labelOf[cell]; seen && other != class {
			return false
		}
		labelOf[cell] = class
	}
	return true
}

func columnKeys(columns []Column) (keys []string) {
	for _, c := range columns {
		keys = append(keys, c.Key)
	}
	return keys
}

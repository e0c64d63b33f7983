package claim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// reader finds the rows that selectors pick.
type reader struct {
	tree      *results.Tree
	tables    memo.Map[string, *table.Table]
	estimates memo.Map[string, map[results.Measure]stats.Estimate]
	chances   memo.Map[string, map[results.Condition]chance]
}

// row is a row of a results file.
type row struct {
	file    string
	columns []string
	cells   []table.Cell
	// settings counts the first columns, which a sweep's point gives to the rows in its folder.
	settings  int
	inSummary bool
	declared  results.Columns
	// telling lists the keys that name the row to readers: its settings, its metric, and those that vary in its file.
	telling []string
	titles  results.Titles
	// confounded marks a row that exists only without the covariates.
	confounded bool
}

func (r row) cell(column string) table.Cell {
	if at := slices.Index(r.columns, column); at >= 0 {
		return r.cells[at]
	}
	return table.Cell{}
}

// keys returns the columns that name the row: its settings, and those that its file declares.
func (r row) keys() []string { return slices.Concat(r.columns[:r.settings], r.declared.Keys) }

func (r row) stated() results.SummaryRow {
	return r.declared.Stated(r.columns[r.settings:], r.cells[r.settings:])
}

// read returns a file's rows, each after the columns of a point.
func (r *reader) read(file string, point row) (rows []row, err error) {
	file = r.tree.Locate(file)
	if !r.tree.Has(file) {
		return nil, fmt.Errorf("this run has no %s", file)
	}
	t, err := r.tables.Get(file, func() (*table.Table, error) { return r.tree.Table(file) })
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, fmt.Errorf("%s has no rows", file)
	}
	columns, declared := slices.Concat(point.columns, t.Columns), r.tree.Manifest.Roles[file]
	if declared.Columns == nil {
		declared.Columns = &results.Columns{}
	}
	telling := slices.Clone(point.columns)
	for i, column := range t.Columns {
		if slices.ContainsFunc(t.Rows, func(cells []table.Cell) bool { return cells[i] != t.Rows[0][i] }) {
			telling = append(telling, column)
		}
	}
	for _, cells := range t.Rows {
		one := row{file: file, columns: columns, cells: slices.Concat(point.cells, cells), settings: len(point.cells),
			inSummary: declared.Role == results.RoleSummary, declared: *declared.Columns, titles: r.tree.Titles}
		one.telling = slices.DeleteFunc(slices.Clone(one.keys()), func(key string) bool { return !slices.Contains(telling, key) })
		rows = append(rows, one)
	}
	return rows, nil
}

// readAll returns the rows of an experiment's file, which under a sweep are those of every point.
func (r *reader) readAll(experiment, name string) (rows []row, err error) {
	file, swept := path.Join(experiment, name), path.Join(experiment, sweep.File)
	if file == swept {
		name = r.mainFile(experiment)
	} else if r.tree.Has(file) || !r.tree.Has(swept) {
		return r.read(file, row{})
	}
	points, err := r.read(swept, row{})
	for _, point := range slices.CompactFunc(points, func(a, b row) bool { return a.cell(sweep.Folder) == b.cell(sweep.Folder) }) {
		settings := slices.Index(point.columns, sweep.Folder)
		own, err := r.read(path.Join(experiment, point.cells[settings].Text, name), row{columns: point.columns[:settings], cells: point.cells[:settings]})
		if err != nil {
			return nil, err
		}
		rows = append(rows, own...)
	}
	return rows, err
}

// mainFile names an experiment's summary or, if it has none, its first file of estimates, or else the first that a claim can be about.
func (r *reader) mainFile(experiment string) string {
	for _, role := range []results.Role{results.RoleSummary, results.RoleEstimates, ""} {
		for _, name := range r.tree.Names() {
			declared := r.tree.Manifest.Roles[name]
			fits := role != "" && declared.Role == role || role == "" && declared.Columns != nil
			if strings.HasPrefix(name, experiment+"/") && fits && !declared.Further {
				return path.Base(name)
			}
		}
	}
	return results.Summary.Name
}

// pick returns the rows that a selector means, or says why there are none.
func (r *reader) pick(s Selector) ([]row, error) {
	name := cmp.Or(s.one("file"), r.mainFile(s.one("experiment")))
	rows, err := r.readAll(s.one("experiment"), name)
	failed := func(e results.Section) bool { return e.Name == s.one("experiment") && e.Failure != "" }
	if err != nil && slices.ContainsFunc(r.tree.Manifest.Experiments, failed) {
		return nil, fmt.Errorf("the experiment %s failed", s.one("experiment"))
	} else if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(s["features"], func(name string) bool { return strings.HasSuffix(name, uncontrolled) }) {
		rows = controlled(rows)
	}
	if rows[0].inSummary && s["metric"] == nil {
		s = s.with(Selector{"metric": {rows[0].cell("metric").Text}})
	}
	for _, column := range slices.Sorted(maps.Keys(s)) {
		if column == "experiment" || column == "file" {
			continue
		}
		if rows, err = keep(rows, column, s[column]); err != nil {
			return nil, fmt.Errorf("in %s: %w", path.Join(s.one("experiment"), name), err)
		}
	}
	if at := slices.IndexFunc(rows, func(one row) bool { return one.confounded }); at >= 0 {
		return nil, fmt.Errorf("%w for %s", design.ErrConfounded, rows[at])
	}
	return rows, nil
}

var uncontrolled = sweep.Uncontrolled.Label("")

// controlled returns the rows with the covariates held constant. Where they left nothing to
// compare, the row without them stands in as confounded, lest a claim hold for want of it.
func controlled(rows []row) (kept []row) {
	name := func(one row) string {
		condition := one.stated().Condition
		condition.Features = strings.TrimSuffix(condition.Features, uncontrolled)
		return fmt.Sprint(one.file, condition)
	}
	held := map[string]bool{}
	for _, one := range rows { // an experiment's own rows precede those of its variants
		features, without := strings.CutSuffix(one.cell("features").Text, uncontrolled)
		if without && held[name(one)] {
			continue
		}
		if without {
			one.cells[slices.Index(one.columns, "features")].Text, one.confounded = features, true
		}
		held[name(one)], kept = !without, append(kept, one)
	}
	return kept
}

// keep refuses a value that no row has, since a claim about it would hold by default.
func keep(rows []row, column string, values []string) ([]row, error) {
	if !slices.Contains(rows[0].columns, column) {
		return nil, fmt.Errorf("%s", spec.Unknown("column", column, rows[0].columns))
	}
	var present []string
	for _, r := range rows {
		present = append(present, r.cell(column).Text)
	}
	if len(values) == 0 {
		values = []string{""}
	}
	for _, value := range values {
		if !slices.Contains(present, value) {
			slices.Sort(present)
			return nil, fmt.Errorf("%s", spec.Unknown(column, value, slices.Compact(present)))
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool { return !slices.Contains(values, r.cell(column).Text) }), nil
}

// estimate returns a row's score. It is paired with others where the tree has what lies behind it,
// and else made from its interval.
func (r *reader) estimate(of row) (stats.Estimate, error) {
	stated := of.stated()
	if folder := path.Dir(of.file); of.inSummary {
		all, err := r.estimates.Get(folder, func() (map[results.Measure]stats.Estimate, error) { return results.Estimates(r.tree.In(folder)) })
		if found, known := all[stated.Measure()]; known || err != nil {
			return found, err
		}
		stated.SD, stated.N = of.cell("sd").Float(), int(of.cell("n").Float())
	}
	if of.declared.Keys == nil && of.declared.Value == "" {
		return stats.Estimate{}, fmt.Errorf("no columns of %s are declared as a score and its interval", of.file)
	}
	if math.IsNaN(stated.Mean + stated.Low + stated.High) {
		return stats.Estimate{}, fmt.Errorf("%s has no interval in %s", of, of.file)
	}
	estimate, _ := stated.Stated()
	return estimate, nil
}

package claim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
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
	files     memo.Map[source, *selection]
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

func (r row) cell(column string) table.Cell { return table.Field(r.columns, r.cells, column) }

// keys returns the columns that name the row: its settings, and those that its file declares.
func (r row) keys() []string { return slices.Concat(r.columns[:r.settings], r.declared.Keys) }

func (r row) stated() results.SummaryRow {
	return r.declared.Stated(r.columns[r.settings:], r.cells[r.settings:])
}

// read returns a file's rows, each after the columns of a point.
func (r *reader) read(file string, point row) (rows []row, err error) {
	file = r.tree.Find(file)
	if !r.tree.Has(file) {
		return nil, fmt.Errorf("this run has no %s", file)
	}
	t, err := r.tree.Table(file)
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
	} else if r.tree.Has(r.tree.Find(file)) || !r.tree.Has(r.tree.Find(swept)) {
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
			if strings.HasPrefix(strings.TrimPrefix(name, results.Local+"/"), experiment+"/") && fits && !declared.Further {
				return path.Base(name)
			}
		}
	}
	return results.Summary.Name
}

// source names the rows that a selector chooses among.
type source struct {
	experiment, file string
	uncontrolled     bool
}

func (r *reader) load(from source) (*selection, error) {
	name := cmp.Or(from.file, r.mainFile(from.experiment))
	rows, err := r.readAll(from.experiment, name)
	failed := func(e results.Section) bool { return e.Name == from.experiment && e.Failure != "" }
	if err != nil && slices.ContainsFunc(r.tree.Manifest.Experiments, failed) {
		return nil, fmt.Errorf("the experiment %s failed", from.experiment)
	}
	if !from.uncontrolled {
		rows = controlled(rows)
	}
	return &selection{rows: rows, file: path.Join(from.experiment, name)}, err
}

// pick returns the rows that a selector means, or says why there are none.
func (r *reader) pick(s Selector) ([]row, error) {
	isUncontrolled := func(name string) bool { return strings.HasSuffix(name, uncontrolled) }
	from := source{s.one("experiment"), s.one("file"), slices.ContainsFunc(s["features"], isUncontrolled)}
	all, err := r.files.Get(from, func() (*selection, error) { return r.load(from) })
	if err != nil {
		return nil, err
	}
	if first := all.rows[0]; first.inSummary && s["metric"] == nil {
		s = s.with(Selector{"metric": {first.cell("metric").Text}})
	}
	picked := all
	for _, column := range slices.Sorted(maps.Keys(s)) {
		if column == "experiment" || column == "file" {
			continue
		}
		if picked, err = picked.keep(column, s[column]); err != nil {
			return nil, fmt.Errorf("in %s: %w", all.file, err)
		}
	}
	if at := slices.IndexFunc(picked.rows, func(one row) bool { return one.confounded }); at >= 0 {
		return nil, fmt.Errorf("%w for %s", design.ErrConfounded, picked.rows[at])
	}
	return picked.rows, nil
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

// selection is some rows of a file. It remembers how they divide, since a claim looks for the counterparts of every row.
type selection struct {
	file string
	rows []row
	// parts maps a column and a value, or a list of several, to the rows that have it.
	parts map[string]map[string]*selection
}

// keep refuses a value that no row has, since a claim about it would hold by default.
func (s *selection) keep(column string, values []string) (*selection, error) {
	if !slices.Contains(s.rows[0].columns, column) {
		return nil, errors.New(spec.Unknown("column", column, s.rows[0].columns))
	}
	if len(values) == 0 {
		values = []string{""}
	}
	parts := s.by(column)
	if column == "classes" {
		values = lists.Map(values, s.comparison)
	}
	for _, value := range values {
		if parts[value] == nil {
			present, _ := lists.Group(s.rows, func(r row) string { return r.publishable(column) })
			return nil, errors.New(spec.Unknown(column, value, slices.Sorted(slices.Values(present))))
		}
	}
	list := strings.Join(values, "\x00")
	if parts[list] == nil {
		parts[list] = &selection{rows: lists.Filter(s.rows, func(r row) bool { return slices.Contains(values, r.cell(column).Text) })}
	}
	return parts[list], nil
}

// comparison returns the rows' name for some classes, which a claim may join in any order.
func (s *selection) comparison(name string) string {
	sorted := results.NameClasses(slices.Sorted(slices.Values(s.rows[0].titles.Labels(name))))
	if parts := s.by("classes"); sorted != "" && parts[name] == nil && parts[sorted] != nil {
		return sorted
	}
	return name
}

func (s *selection) by(column string) map[string]*selection {
	if s.parts == nil {
		s.parts = map[string]map[string]*selection{}
	}
	if s.parts[column] == nil {
		s.parts[column] = map[string]*selection{}
		values, groups := lists.Group(s.rows, func(r row) string { return r.cell(column).Text })
		for i, value := range values {
			s.parts[column][value] = &selection{rows: groups[i]}
		}
	}
	return s.parts[column]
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

package claim

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/memo"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// reader finds the rows that selectors pick.
type reader struct {
	tree      *results.Tree
	estimates memo.Map[string, map[results.Measure]stats.Estimate]
}

// row is a row of a results file.
type row struct {
	file    string
	columns []string
	cells   []table.Cell
}

func (r row) cell(column string) table.Cell {
	if at := slices.Index(r.columns, column); at >= 0 {
		return r.cells[at]
	}
	return table.Cell{}
}

func (r row) inSummary() bool { return path.Base(r.file) == results.Summary.Name }

// keys returns the columns that name the row: a summary's first five, or those before any number.
func (r row) keys() []string {
	if r.inSummary() {
		return r.columns[:5]
	}
	return r.columns[:max(1, slices.IndexFunc(r.cells, func(c table.Cell) bool { return !math.IsNaN(c.Float()) }))]
}

func (r row) String() string {
	var names []string
	for _, key := range r.keys() {
		if name := r.cell(key).Text; name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// pick returns the rows that a selector means, or says why there are none.
func (r *reader) pick(s Selector) ([]row, error) {
	file := path.Join(s.one("experiment"), cmp.Or(s.one("file"), results.Summary.Name))
	if !r.tree.Has(file) {
		return nil, fmt.Errorf("this run has no %s", file)
	}
	t, err := r.tree.Table(file)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, cells := range t.Rows {
		rows = append(rows, row{file, t.Columns, cells})
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no rows", file)
	}
	if rows[0].inSummary() && s["metric"] == nil {
		s = s.with(Selector{"metric": {rows[0].cell("metric").Text}})
	}
	for _, column := range slices.Sorted(maps.Keys(s)) {
		if column == "experiment" || column == "file" {
			continue
		}
		if rows, err = keep(rows, column, s[column]); err != nil {
			return nil, fmt.Errorf("in %s: %w", file, err)
		}
	}
	return rows, nil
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

// estimate returns a row's score, under another metric if one is given. It is paired with
// others where the tree has what lies behind it, and else made from its interval.
func (r *reader) estimate(of row, metric string) (stats.Estimate, error) {
	if folder := path.Dir(of.file); of.inSummary() {
		all, err := r.estimates.Get(folder, func() (map[results.Measure]stats.Estimate, error) { return results.Estimates(r.tree.In(folder)) })
		condition := results.Condition{Corpus: of.cell("corpus").Text, Features: of.cell("features").Text, Model: of.cell("model").Text, Classes: of.cell("classes").Text}
		if found, known := all[results.Measure{Condition: condition, Metric: cmp.Or(metric, of.cell("metric").Text)}]; known || err != nil {
			return found, err
		}
	}
	value, low, high := of.cells[len(of.keys())].Float(), of.cell("low").Float(), of.cell("high").Float()
	if metric != "" {
		return stats.Estimate{}, fmt.Errorf("%s has no chance level", of)
	} else if math.IsNaN(value + low + high) {
		return stats.Estimate{}, fmt.Errorf("%s has no interval in %s", of, of.file)
	}
	const manyUnits = 1e6
	sd := max(value-low, high-value) / distuv.UnitNormal.Quantile(0.975)
	return stats.Known(value, stats.Noise{Variance: sd * sd, Freedom: manyUnits}), nil
}

package cli

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/table"
)

func differencesText(differences []diff.Difference) []byte {
	const longest = 60
	if len(differences) == 0 {
		return []byte("The specs, inputs and releases are equal.\n")
	}
	short := func(text string) string {
		if runes := []rune(text); len(runes) > longest {
			return string(runes[:longest]) + "…"
		}
		return text
	}
	t := table.New("what differs", "A", "B")
	for _, d := range differences {
		if a, b := short(d.A), short(d.B); a != b {
			d.A, d.B = a, b
		}
		t.Add(d.What, d.A, d.B)
	}
	return t.Text()
}

// comparisonText gives each experiment's cells as a table, and apart from them those that name an item.
func comparisonText(c *diff.Comparison) []byte {
	var out bytes.Buffer
	whole := c.Table()
	for start, rows := range lists.Runs(c.Rows, func(r *diff.Row) [2]any { return [2]any{r.Experiment, r.Item == ""} }) {
		out.Write(narrowText(&table.Table{Columns: whole.Columns, Rows: whole.Rows[start:][:len(rows)]}))
	}
	return out.Bytes()
}

// spreadText gives a table for each experiment and metric, with each row's values plotted around their mean.
func spreadText(s *diff.Spread) []byte {
	var out bytes.Buffer
	whole := s.Table()
	for start, series := range lists.Runs(s.Series, func(e *diff.Series) [2]string { return [2]string{e.Experiment, e.Metric} }) {
		reach := 0.001
		for _, each := range series {
			if furthest := max(slices.Max(each.Values)-each.Mean(), each.Mean()-slices.Min(each.Values)); furthest > reach {
				reach = furthest
			}
		}
		t := table.New(append(slices.Clip(whole.Columns), fmt.Sprintf("mean ± %.3f", reach))...)
		for i, each := range series {
			t.Rows = append(t.Rows, append(whole.Rows[start+i], table.Cell{Text: strip(each, reach)}))
		}
		out.Write(narrowText(t))
	}
	return out.Bytes()
}

func strip(s diff.Series, reach float64) string {
	const half = 10
	marks, mean := slices.Repeat([]rune{'·'}, 2*half+1), s.Mean()
	marks[half] = '|'
	for _, value := range s.Values {
		if offset := (value - mean) / reach; math.Abs(offset) <= 1 {
			marks[half+int(math.Round(half*offset))] = 'o'
		}
	}
	return string(marks)
}

// narrowText fits a table to a terminal. It rounds, leaves out empty columns and the raw
// p-value, and moves names that are the same in every row into a heading.
func narrowText(t *table.Table) []byte {
	var heading []string
	narrow := &table.Table{Rows: make([][]table.Cell, len(t.Rows))}
	for column, name := range t.Columns {
		first := t.Rows[0][column].Text
		constant := !slices.ContainsFunc(t.Rows, func(row []table.Cell) bool { return row[column].Text != first })
		switch {
		case name == "p" || constant && first == "":
		case constant && name == "across":
			heading = append(heading, "across "+first)
		case constant && column <= t.Index("metric"):
			heading = append(heading, first)
		default:
			narrow.Columns = append(narrow.Columns, name)
			for i, row := range t.Rows {
				narrow.Rows[i] = append(narrow.Rows[i], rounded(row[column], name))
			}
		}
	}
	return slices.Concat(table.New(strings.Join(heading, " · ")).Text(), narrow.Text(), []byte("\n"))
}

func rounded(c table.Cell, column string) table.Cell {
	if c.Number && strings.ContainsAny(c.Text, ".e") && column != "p_corrected" {
		return table.Fixed(c.Float(), 3)
	}
	return c
}

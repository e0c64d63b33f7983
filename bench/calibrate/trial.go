package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// trial is one run of a design, in a folder of its own. Like a test, it ends at the first
// error, so that a design reads as its steps alone.
type trial struct {
	*bench
	ctx    context.Context
	dir    string
	random *rand.Rand
	trees  int
}

type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (t *trial) attempt(run func(*trial) observed) (seen observed, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			failed, ours := thrown.(failure)
			if err = failed.error; !ours {
				panic(thrown)
			}
		}
	}()
	check(t.ctx.Err())
	return run(t), nil
}

// write puts a file in the trial's folder, and returns its path.
func (t *trial) write(name, content string) string {
	path := filepath.Join(t.dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// writeTexts writes a table with the columns text and label, and group if the texts have one.
func (t *trial) writeTexts(name string, texts []text) string {
	file := table.New("text", "label", "group")
	if texts[0].group == "" {
		file = table.New("text", "label")
	}
	for _, each := range texts {
		file.Add([]any{each.words, each.label, each.group}[:len(file.Columns)]...)
	}
	return t.write(name, string(file.CSV()))
}

// command runs isogloss, whose status may be 0 or 1. Give it paths as write returns them.
func (t *trial) command(args ...string) (status int, stdout, stderr string) {
	var out, log bytes.Buffer
	status = cli.Execute(t.ctx, experiments.Program(configs.Files), args, &out, &log)
	if check(t.ctx.Err()); status != 0 && status != 1 {
		check(fmt.Errorf("%s ended with status %d: %s", args[0], status, &log))
	}
	return status, out.String(), log.String()
}

// printed returns the table that a command prints.
func (t *trial) printed(args ...string) *table.Table {
	_, out, _ := t.command(append(args, "--format", "csv")...)
	return must(table.ReadCSV(strings.NewReader(out)))
}

// study runs a spec, whose paths start at the trial's folder. Each call gives a new tree.
func (t *trial) study(spec string) *results.Tree {
	t.trees++
	if !strings.Contains(spec, "explorer:") { // no design reads it
		spec = "explorer: false\n" + spec
	}
	out := filepath.Join(t.dir, fmt.Sprint("tree-", t.trees))
	if status, _, log := t.command("run", t.write("spec.yaml", spec), "--out", out, "--jobs", "1"); status != 0 {
		check(fmt.Errorf("the run failed: %s", log))
	}
	return must(results.Open(out))
}

// rows returns the rows of a table that meet conditions of the form column=text.
func rows(from *table.Table, conditions ...string) (found []map[string]table.Cell) {
	for _, cells := range from.Rows {
		row := map[string]table.Cell{}
		for i, column := range from.Columns {
			row[column] = cells[i]
		}
		if !slices.ContainsFunc(conditions, func(condition string) bool {
			column, text, _ := strings.Cut(condition, "=")
			return row[column].Text != text
		}) {
			found = append(found, row)
		}
	}
	return found
}

// read returns such rows of a tree's file.
func read(tree *results.Tree, file string, conditions ...string) []map[string]table.Cell {
	return rows(must(tree.Table(file)), conditions...)
}

// anyAtMost says whether any row's p-value reaches a level.
func anyAtMost(all []map[string]table.Cell, column string, level float64) float64 {
	return yes(slices.ContainsFunc(all, func(row map[string]table.Cell) bool { return number(row, column) <= level }))
}

// number returns a row's number, which is NaN for an empty cell. A missing column or other text ends the trial.
func number(row map[string]table.Cell, column string) float64 {
	cell, has := row[column]
	if !has || cell.Text != "" && math.IsNaN(cell.Float()) {
		check(fmt.Errorf("the row %v has no number under %s", row, column))
	}
	return cell.Float()
}

// chanceFound says whether the first chance-p of an experiment that meets some conditions is significant.
func chanceFound(tree *results.Tree, experiment string, conditions ...string) float64 {
	return yes(number(read(tree, experiment+"/summary.csv", append(conditions, "metric=chance-p")...)[0], "mean") <= 0.05)
}

// scored returns the first F1 of the experiment e as "value", with the interval's "width",
// whether chance-p finds it "above chance", and whether the interval lies "below chance".
func scored(tree *results.Tree) observed {
	seen := observed{aboveChance: chanceFound(tree, "e")}.stated("value", read(tree, "e/summary.csv", "metric=f1")[0], "mean")
	chance := number(read(tree, "e/summary.csv", "metric=chance")[0], "mean")
	seen["width"], seen[belowChance] = seen["value width"], yes(seen["value high"] < chance)
	return seen
}

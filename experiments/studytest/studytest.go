// Package studytest runs specs and commands for tests, as a user would.
package studytest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// Folder moves the test into a new folder that holds some files, and gives it a new cache.
func Folder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// Command runs a command line.
func Command(t testing.TB, args ...string) (status int, stdout, stderr string) {
	var out, log bytes.Buffer
	status = cli.Execute(t.Context(), experiments.Program(configs.Files), args, &out, &log)
	return status, out.String(), log.String()
}

// Run runs a spec, with any further arguments, and opens its results.
func Run(t testing.TB, args ...string) *results.Tree {
	t.Helper()
	out := t.TempDir()
	if status, _, log := Command(t, slices.Concat([]string{"run", "--out", out}, args)...); status != 0 {
		t.Fatalf("run %s ended with status %d:\n%s", strings.Join(args, " "), status, log)
	}
	tree, err := results.Open(out)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// Row maps a table's columns to one row's cells.
type Row map[string]table.Cell

// Rows returns the rows of a tree's CSV file that meet conditions of the form column=text.
// It fails the test if there are none.
func Rows(t testing.TB, tree *results.Tree, name string, conditions ...string) []Row {
	t.Helper()
	read, err := tree.Table(name)
	if err != nil {
		t.Fatal(err)
	}
	return Select(t, read, conditions...)
}

// Select is Rows for a table.
func Select(t testing.TB, from *table.Table, conditions ...string) (rows []Row) {
	t.Helper()
	for _, cells := range from.Rows {
		row := Row{}
		for i, column := range from.Columns {
			row[column] = cells[i]
		}
		if !slices.ContainsFunc(conditions, func(condition string) bool {
			column, text, _ := strings.Cut(condition, "=")
			return row[column].Text != text
		}) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		t.Fatalf("no row under the header %q has %q", from.Columns, conditions)
	}
	return rows
}

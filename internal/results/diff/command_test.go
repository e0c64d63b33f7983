package diff_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/table"
)

func TestCommand(t *testing.T) {
	enter(t, "", classify+", y: {kind: describe, permutations: 0}")
	a, reseeded, cut := run(t).Dir, run(t, "x.seeds=[4, 5]").Dir, run(t, "features.function-words.top=3").Dir
	part, damaged := studytest.Run(t, "s.yaml", "--only", "y").Dir, run(t).Dir
	must(0, os.WriteFile(filepath.Join(damaged, "x", "predictions.csv.gz"), []byte("not gzip at all"), 0o666))
	before := must(os.ReadDir(a))
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{a, a}, 0, "Cells: 19 same.\n"},
		{[]string{a, reseeded}, 0, "experiments.x.seeds  [1, 2, 3]  [4, 5]\n"},
		{[]string{a, cut}, 1, "groups, seeds  changed\n"},
		{[]string{a, part}, 1, "Cells: 15 same, 4 missing.\n"},
		{[]string{a, damaged}, 2, "predictions.csv.gz: it lacks the column corpus"},
		{[]string{a, "."}, 2, "is no results tree"},
		{[]string{a}, 0, "x · en · function-words · logistic · Coast+Hills+Plains · f1 · across seeds\n"},
		{[]string{part}, 0, "No results for several seeds in: y."},
		{[]string{a, "--plot", "seeds.png"}, 0, "Synthetic corpora: en."},
		{[]string{a, "--plot", "s.yaml"}, 2, "--plot takes a .png or .svg file"},
		{[]string{part, "--plot", "seeds.svg"}, 1, "nothing to plot"},
	} {
		status, out, log := studytest.Command(t, append([]string{"diff"}, c.args...)...)
		if status != c.status || !strings.Contains(out+log, c.want) {
			t.Errorf("diff %s: status %d, want %d and %q in\n%s%s", c.args, status, c.status, c.want, out, log)
		}
	}
	if !bytes.HasPrefix(must(os.ReadFile("seeds.png")), []byte("\x89PNG")) || len(must(os.ReadDir(a))) != len(before) {
		t.Error("the plot is no PNG, or diff wrote into the tree")
	}
	_, out, log := studytest.Command(t, "diff", a, cut, "--format", "csv")
	studytest.Select(t, must(table.ReadCSV(strings.NewReader(out))), "metric=f1", "verdict=changed")
	if !strings.HasPrefix(log, "what differs") {
		t.Errorf("beside a CSV, standard error has %q", log)
	}
}

package diff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

func builtOn(system string, tree *results.Tree) *results.Tree {
	tree.Manifest.Build = results.Build{Source: "abc", Go: "go1.26", System: system, Instructions: "some"}
	return tree
}

func TestRoundingIsToldFromChange(t *testing.T) {
	const head = "year,metric,value\n1990,n,"
	for _, c := range []struct {
		file, a, b string
		want       diff.Verdict
	}{
		{"summary.csv", summary(0.5), summary(0.505), diff.Rounding},
		{"summary.csv", summary(0.5), summary(0.53), diff.Noise},
		{"summary.csv", summary(0.5), summary(0.62), diff.Changed},
		{"list.csv", ranked(0), ranked(2), diff.Rounding},
		{"list.csv", ranked(0), ranked(5), diff.Noise},
		{"census.csv", head + "0.123456\n", head + "0.123458\n", diff.Rounding},
		{"census.csv", head + "0.5\n", head + "0.6\n", diff.Changed},
		{"census.csv", head + "100000\n", head + "100001\n", diff.Changed},
		{"own.csv.gz", "a,1,0.299999,-1e-17\n", "a,1,0.3,0\n", diff.Rounding},
		{"tree.nwk", "(a:0.1201,b:0.5);", "(a:0.1202,b:0.5);", diff.Rounding},
		{"tree.nwk", "(a:0.1201,b:0.5);", "(b:0.1201,a:0.5);", diff.Changed},
		{"tree.nwk", "(a:0.1201,b:0.5);", "(a:0.1301,b:0.5);", diff.Changed},
	} {
		t.Run(c.file, func(t *testing.T) {
			here := builtOn("linux/amd64", future("seed: 1", c.file, c.a))
			expect(t, here, builtOn("linux/amd64", future("seed: 1", c.file, c.b)), "", diff.Changed)
			expect(t, here, future("seed: 1", c.file, c.b), "", diff.Changed)
			got := expect(t, here, builtOn("darwin/arm64", future("seed: 1", c.file, c.b)), "", c.want)
			named := slices.Equal(got.Differences, []diff.Difference{{What: "system", A: "linux/amd64", B: "darwin/arm64"}})
			if !named || !strings.Contains(strings.Join(got.Notes, " "), "differ in system") {
				t.Errorf("the cause is not named: %v %q", got.Differences, got.Notes)
			}
		})
	}
}

func TestAnotherMachineExcusesNoEditAndNoSetting(t *testing.T) {
	enter(t, "speakers: 6, texts: 3, sentences: 20", "x: {kind: classify, seeds: [1, 2], classes: [all], show: []}")
	here, there := builtOn("linux/amd64", run(t)), builtOn("darwin/arm64", run(t))
	expect(t, here, there, "f1", diff.Same)
	edit(there, "x/predictions.csv.gz", func(t *table.Table) { t.Rows[0][t.Index("predicted")].Text = "other" })
	expect(t, here, there, "f1", diff.Changed)
	a, b := future("rate: 1", "own.csv", "0.1201"), future("rate: 2", "own.csv", "0.1202")
	expect(t, builtOn("linux/amd64", a), builtOn("darwin/arm64", b), "", diff.Changed)
}

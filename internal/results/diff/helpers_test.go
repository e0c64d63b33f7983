package diff_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// enter starts a test in a folder whose s.yaml has a synthetic corpus and some experiments.
func enter(t *testing.T, corpus, experiments string) {
	studytest.Folder(t, map[string]string{"s.yaml": fmt.Sprintf(`name: test
corpora: {en: {synthetic: {%s}, language: en}}
features: {function-words: {lexicon: function-words}}
experiments: {%s}
`, corpus, experiments)})
}

// run runs s.yaml with overrides, of which those that start with x. are of the experiment x.
func run(t *testing.T, settings ...string) *results.Tree {
	t.Helper()
	args := []string{"s.yaml"}
	for _, setting := range settings {
		if strings.HasPrefix(setting, "x.") {
			setting = "experiments." + setting
		}
		args = append(args, "--set", setting)
	}
	return studytest.Run(t, args...)
}

// expect checks the set of verdicts that a metric gets, or that all do if it is empty.
func expect(t *testing.T, a, b *results.Tree, metric string, want ...diff.Verdict) *diff.Comparison {
	t.Helper()
	c := must(diff.Compare(a, b))
	var got []diff.Verdict
	for _, row := range c.Rows {
		if metric == "" || row.Metric == metric {
			got = append(got, row.Verdict)
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(slices.Compact(got), want) {
		t.Errorf("want the verdicts %v for %q:\n%s", want, metric, c.Table().Text())
	}
	return c
}

// edit rewrites a table of a tree on disk, as a faulty release might have written it.
func edit(tree *results.Tree, name string, change func(*table.Table)) {
	t := must(tree.Table(name))
	change(t)
	must(0, os.WriteFile(filepath.Join(tree.Dir, name), pack(name, t.CSV()), 0o666))
}

func pack(name string, data []byte) []byte {
	if !strings.HasSuffix(name, ".gz") {
		return data
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(data))
	must(0, packer.Close())
	return packed.Bytes()
}

var roles = map[string]results.Declaration{
	"summary.csv": {Role: results.RoleSummary}, "predictions.csv.gz": {Role: results.RolePredictions}, "segments.csv.gz": {Role: results.RoleSegments},
	"scores.csv": {Role: results.RoleScores}, "comparisons.csv": {Role: results.RoleComparisons}, "weights-by-seed.csv.gz": {Role: results.RoleSeedWeights},
	"list.csv": {Role: results.RoleRanking, Keys: 1}, "weights.csv": results.Weights.Declaration,
	"effects.csv.gz": {Role: results.RoleEffects}, "census.csv": {Role: results.RoleNumbers, Keys: 2}, "wide.csv": {Role: results.RoleNumbers, Keys: 1},
}

// future returns a tree of a kind that diff has never heard of, with files given as name and text in turn.
func future(options string, files ...string) *results.Tree {
	tree := results.New("test")
	tree.Manifest.Experiments = []results.Section{{Name: "x", Kind: "future", Folder: "x"}}
	must(0, tree.Add(results.File{Name: "spec.yaml", Data: []byte("experiments: {x: {kind: future, " + options + "}}")}))
	for file := range slices.Chunk(files, 2) {
		must(0, tree.Add(results.File{Name: "x/" + file[0], Data: pack(file[0], []byte(file[1])), Declaration: roles[file[0]]}))
	}
	return tree
}

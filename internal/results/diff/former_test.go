package diff_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/notebooks/lab"
	"github.com/isogloss/isogloss/pkg/results"
)

// unzip returns the folder of a tree of synthetic data, as a release wrote it.
func unzip(t *testing.T, name string) string {
	archive, dir := must(zip.OpenReader(filepath.Join("testdata", name))), t.TempDir()
	defer archive.Close()
	must(0, os.CopyFS(dir, archive))
	return dir
}

func TestFormatOneOpensWhole(t *testing.T) {
	dir := unzip(t, "format-1.zip")
	studytest.Folder(t, nil)
	former, today := must(results.Open(dir)), studytest.Run(t, filepath.Join(dir, "spec.yaml"))
	if former.Manifest.Format != 1 || len(former.Manifest.Roles) != 10 {
		t.Fatalf("format %d has the roles %v", former.Manifest.Format, former.Manifest.Roles)
	}
	for name, declared := range former.Manifest.Roles {
		if want := today.Manifest.Roles[name]; declared.Role != want.Role || declared.Keys != want.Keys || declared.Average != want.Average {
			t.Errorf("%s is declared %v, and today %v", name, declared, want)
		}
	}
	counted := slices.DeleteFunc(must(results.ReadSegments(today.In("translations"))), func(s results.Segments) bool { return s.Metric == "chrf++" })
	if difference := cmp.Diff(counted, must(results.ReadSegments(former.In("translations")))); difference != "" {
		t.Error(difference)
	}
	if c := expect(t, former, former, "", diff.Same); len(c.Notes) != 1 {
		t.Errorf("the notes are %q", c.Notes)
	}
	rows := must(diff.Compare(former, today)).Table()
	studytest.Select(t, rows, "metric=coverage", "verdict=same")
	if f1 := studytest.Select(t, rows, "metric=f1")[0]; f1["a"].Text != studytest.Rows(t, former, "scores/summary.csv", "metric=f1")[0]["mean"].Text {
		t.Errorf("the former F1 reads %v", f1)
	}
	studytest.Select(t, must(diff.AcrossSeeds(former)).Table(), "metric=weights overlap")
	opensAndReruns(t, dir, today)
}

// opensAndReruns checks that a former tree has all its tables, and that a run over it gives today's results.
func opensAndReruns(t *testing.T, dir string, today *results.Tree) {
	t.Helper()
	opened := lab.Open(dir)
	for _, name := range opened.Contents().Where("is", "table", "data").Strings("name") {
		if opened.Table(name).Len() == 0 {
			t.Errorf("%s is empty", name)
		}
	}
	if status, _, log := studytest.Command(t, "run", filepath.Join(dir, "spec.yaml"), "--out", dir); status != 0 {
		t.Fatal(log)
	}
	expect(t, today, must(results.Open(dir)), "", diff.Same)
}

func TestFormatTwoOpensWhole(t *testing.T) {
	dir := unzip(t, "format-2.zip")
	studytest.Folder(t, nil)
	former, today := must(results.Open(dir)), studytest.Run(t, filepath.Join(dir, "spec.yaml"))
	expect(t, former, former, "", diff.Same)
	rows := must(diff.Compare(former, today)).Table()
	for _, result := range []string{"experiment=corpus", "features=words [plain]", "experiment=swept/top-10", "experiment=keys", "metric=coverage"} {
		studytest.Select(t, rows, result, "verdict=same")
	}
	studytest.Select(t, must(diff.AcrossSeeds(former)).Table(), "metric=f1")
	opensAndReruns(t, dir, today)
}

func TestFormatOneSegmentsOfAdaptGiveItsScores(t *testing.T) {
	folder := must(results.Open(unzip(t, "format-1-adapt.zip"))).In("a")
	summary, segments := must(results.Summary.Read(folder)), must(results.ReadSegments(folder))
	if len(segments) == 0 || len(segments) != len(summary) {
		t.Fatalf("%d scores have %d sets of counts", len(summary), len(segments))
	}
	for i, s := range segments {
		if off := s.Counts.Score() - summary[i].Mean; off > 1e-6 || off < -1e-6 {
			t.Errorf("%v is off by %v", summary[i], off)
		}
	}
}

func TestManyClassesLineUpWithTheirFormerNames(t *testing.T) {
	tree := func(classes, rest string) *results.Tree {
		made := future("")
		must(0, made.Add(results.File{Name: "x/keyness.csv", Declaration: results.Declaration{Role: results.RoleRanking, Keys: 3},
			Data: []byte("classes,first,second,feature,rank\n" + classes + ",a," + rest + ",wee,1\n")}))
		return made
	}
	expect(t, tree("a+b+c+d+e+f+g+h+i+j+k+l+m", "b+c+d+e+f+g+h+i+j+k+l+m"), tree("a to m (13 classes)", "the rest"), "", diff.Same)
}

package lab

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const smallSpec = `name: small
corpora:
  en: {synthetic: {seed: 1, speakers: 4, texts: 2, sentences: 10}, language: en}
features:
  words: {of: words, top: 50}
experiments:
  scores: {kind: classify, classes: [all], seeds: [1, 2], folds: 2, show: [scores]}
`

func TestRunSharesItsCacheAndResultsWithTheCommand(t *testing.T) {
	studytest.Folder(t, map[string]string{"small.yaml": smallSpec})
	const override = "experiments.scores.seeds=[7, 8]"
	ran := Run("small.yaml", override)
	if seeds := ran.Scores("scores").Distinct("seed"); !slices.Equal(seeds, []string{"7", "8"}) {
		t.Errorf("ran the seeds %v", seeds)
	}
	status, _, log := studytest.Command(t, "run", "small.yaml", "--set", override, "--out", "command")
	if status != 0 || !strings.Contains(log, " 0 to run") {
		t.Errorf("the command did not find the notebook's work: %s", log)
	}
	ran.Save("saved")
	saved, command := Open("saved"), Open("command")
	if !slices.Equal(saved.tree.Names(), command.tree.Names()) || flat(saved.Summary("scores")) != flat(command.Summary("scores")) {
		t.Error("the saved tree differs from the command's")
	}
	if !bytes.Equal(ran.Figure("scores-scores").PNG(), command.Figure("scores-scores").PNG()) {
		t.Error("the figures differ")
	}
}

func TestTablesOfATree(t *testing.T) {
	studytest.Folder(t, map[string]string{"small.yaml": smallSpec})
	r := Run("small.yaml")
	for _, name := range r.Contents().Where("is", "table", "data").Strings("name") {
		r.Table(name) // panics if the listed name does not open
	}
	accuracy := r.Predictions("scores").Derive("right", func(row Row) float64 {
		if row.Text("label") == row.Text("predicted") {
			return 1
		}
		return 0
	}).GroupBy().Aggregate(Mean("right")).Row(0).Float("mean")
	if want := r.Summary("scores").Where("metric", "accuracy").Row(0).Float("mean"); math.Abs(accuracy-want) > 1e-6 {
		t.Errorf("the predictions give an accuracy of %v, the summary %v", accuracy, want)
	}
	if got := failure(func() { r.Summary("score") }); !strings.Contains(got, "scores/summary") {
		t.Errorf("a wrong name gives: %s", got)
	}
	if !strings.Contains(r.Warnings().String(), "synthetic") || !strings.Contains(r.HTML(), "classify") {
		t.Errorf("the overview or the warnings are missing:\n%v\n%v", r, r.Warnings())
	}
}

func TestConcordance(t *testing.T) {
	studytest.Folder(t, map[string]string{
		"notes.yaml": "name: notes\ncorpora:\n  main: {path: notes.csv, language: en, text: text, label: year, disputed: who.txt}\nexperiments:\n  counts: {kind: describe}\n",
		"who.txt":    "Only wee birds.",
		"notes.csv":  "year,text\n1990,A wee dog barks.\n1990,The dog is small.\n2020,Wee Ones sleep.\n2020,We weep.\n",
	})
	lines := OpenCorpus("notes.yaml", "main").Concordance("WEE", 0).Drop("text")
	if want := "class,left,match,right 1990,A ,wee, dog barks. 2020,,Wee, Ones sleep. (disputed),Only ,wee, birds."; flat(lines) != want {
		t.Errorf("got  %s\nwant %s", flat(lines), want)
	}
}

func TestDiffFindsAPlantedChange(t *testing.T) {
	studytest.Folder(t, map[string]string{"small.yaml": smallSpec})
	const texts, strength = "corpora.en.synthetic.texts=8", "corpora.en.synthetic.strength="
	none, strong := Run("small.yaml", texts, strength+"0"), Run("small.yaml", texts, strength+"1")
	if same := none.Diff(none); same.Failed() || same.Causes().Len() > 0 {
		t.Errorf("results differ from themselves: %v", same)
	}
	d := none.Diff(strong)
	if f1 := d.Cells().Where("metric", "f1").Row(0); !d.Failed() || f1.Text("verdict") != "changed" || !(f1.Float("difference") > 0.3) {
		t.Errorf("missed the change: %v", f1)
	}
	if !strings.Contains(d.HTML(), "strength") {
		t.Errorf("missed the cause: %v", d)
	}
	if runs := none.AcrossSeeds().Where("metric", "f1").Row(0).Float("n"); runs != 2 {
		t.Errorf("found %v seeds", runs)
	}
}

func TestAnExportComesAsFrames(t *testing.T) {
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	spec := filepath.Join(t.TempDir(), "s.yaml")
	err := errors.Join(
		os.WriteFile(spec, []byte("corpora: {m: {path: c.csv, language: en}}\nexperiments: {e: {kind: classify, folds: 2, seeds: [1, 2]}}"), 0o600),
		os.WriteFile(filepath.Join(filepath.Dir(spec), "c.csv"), []byte("label,text\na,oar oar sea\na,sky oar net\nb,hay elm oak\nb,oar rye ewe\n"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	e := Study{Spec: spec}.Export("m")
	counts := e.Features("words").Records()
	oar := slices.Index(counts[0], "oar")
	if got := counts[1][oar] + counts[2][oar] + counts[3][oar] + counts[4][oar]; got != "2101" {
		t.Errorf("oar is counted %s times", got)
	}
	if documents, folds := e.Documents().Records(), e.Folds().Records(); len(documents) != 1+4 || len(folds) != 1+2*4 {
		t.Error(documents, folds)
	}
}

func TestTablesOfLongNgramsKeepTheirNames(t *testing.T) {
	studytest.Folder(t, map[string]string{"small.yaml": smallSpec + "  keys: {kind: keyness}\n"})
	r := Run("small.yaml", "features.words.ngrams=[6, 6]")
	if r.tree.Has("keys/keyness.csv") || flat(r.Table("keys/keyness")) != flat(r.Table("local/keys/keyness.csv")) {
		t.Errorf("the keywords are not found under local/, among %q", r.tree.Names())
	}
}

package compare_test

import (
	"math"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const study = `
corpora:
  main: {synthetic: {speakers: 12, texts: 2, sentences: 12, strength: 4}, language: en, title: Letters}
features:
  words: {top: 60, title: common words}
  one: {top: 1}
experiments:
  full: &full {kind: classify, seeds: 1, folds: 4, classes: all, show: []}
  again: *full
  starved: {<<: *full, features: words, training: 2, documents: {tokens: 10}}
  same: {kind: compare, experiments: [full, again]}
  less: {kind: compare, experiments: [full, starved], title: What little text costs}
`

func TestChangesFollowTheScores(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": study})
	tree := studytest.Run(t, "s.yaml")
	if rows := studytest.Rows(t, tree, "same/changes.csv", "difference=0", "p_corrected=1"); len(rows) != 2 {
		t.Errorf("%d of 2 equal scores are unchanged", len(rows))
	}
	f1 := func(experiment string) float64 {
		return studytest.Rows(t, tree, experiment+"/summary.csv", "features=words", "metric=f1")[0]["mean"].Float()
	}
	rows := studytest.Rows(t, tree, "less/changes.csv")
	if len(rows) != 1 || math.Abs(rows[0]["difference"].Float()-f1("starved")+f1("full")) > 1e-5 || !(rows[0]["p_corrected"].Float() < 0.05) {
		t.Errorf("from %v to %v gives %v", f1("full"), f1("starved"), rows)
	}
	for file, want := range map[string]string{
		"report.html": "What little text costs", "manifest.json": "F1 is lower in starved than in full in 1 of 1", "figures/same-changes.svg": ">common words<",
		"tables/full-scores.md": "| Letters (synthetic) | common words |", "tables/full-scores.csv": "main (synthetic),words,",
	} {
		if text, _ := tree.Read(file); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q", file, want)
		}
	}
}

func TestWrongExperimentsAreNamed(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": study})
	for args, want := range map[string]string{
		"--only less": "name it in any --only", "--set experiments.less.experiments=full": "name two experiments",
		"--dry-run --set experiments.starved.sweep.training=[2,3]":  "starved has a sweep",
		"--only full,again,same --set experiments.same.metric=bleu": `full has no summary.csv with the metric "bleu"`,
	} {
		if status, _, log := studytest.Command(t, append([]string{"run", "s.yaml"}, strings.Fields(args)...)...); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%s gives the status %d and %q", args, status, log)
		}
	}
}

package study_test

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const small = `
corpora: {main: {synthetic: {speakers: 8, texts: 2, sentences: 10}, language: en}}
features: {words: {top: 50}}
experiments:
  scores: {kind: classify, seeds: 1, folds: 4, classes: all, show: [], models: [logistic, svm]}
`

func sweep(keys string) string { return "--set=experiments.scores.sweep={" + keys + "}" }

func TestEachPointEqualsItsSettingsRunAlone(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small})
	swept := studytest.Run(t, "s.yaml", sweep("features.words.top: [5, 40], models.svm.c: [0.01, 1]"))
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	for folder, values := range map[string][2]string{"top-5+c-0_01": {"5", "0.01"}, "top-40+c-1": {"40", "1"}, "top-40+c-0_01": {"40", "0.01"}} {
		alone := studytest.Run(t, "s.yaml", "--set=features.words.top="+values[0], "--set=experiments.scores.models=[logistic, {kind: svm, c: "+values[1]+"}]")
		for _, name := range alone.Names() {
			if path.Dir(name) != "scores" {
				continue
			}
			want, _ := alone.Read(name)
			if got, err := swept.Read(path.Join("scores", folder, path.Base(name))); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s of %s differs: %v", name, folder, err)
			}
		}
		row := studytest.Rows(t, swept, "scores/sweep.csv", "features.words.top="+values[0], "models.svm.c="+values[1], "model=svm", "metric=f1")[0]
		if want := studytest.Rows(t, alone, "scores/summary.csv", "model=svm", "metric=f1")[0]; row["mean"] != want["mean"] || row["low"] != want["low"] {
			t.Errorf("sweep.csv has %v, want %v", row, want)
		}
	}
	same := studytest.Rows(t, swept, "scores/sweep-comparisons.csv", "point=top 5, c 1", "other_point=top 5, c 0.01", "model=logistic", "metric=f1")[0]
	if same["difference"].Float() != 0 || same["p"].Float() != 1 {
		t.Errorf("c is no option of the logistic model, yet it gives %v", same)
	}
}

func TestAddingAValueComputesOnlyThatValue(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small})
	studytest.Run(t, "s.yaml", sweep("documents.sentences: [5, 10]"))
	_, listed, log := studytest.Command(t, "run", "s.yaml", "--dry-run", "--set=experiments.scores.sweep.documents.sentences=[5, 7, 10]")
	// Two models, the point's tables, and the sweep's.
	if got := strings.Count(listed, "to run"); got != 4 || !strings.Contains(log, "a sweep of 3 points") {
		t.Errorf("%d tasks would run:\n%s%s", got, log, listed)
	}
}

func TestASweepReachesTheCorpusAndAnyKind(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small + "  keys: {kind: keyness, sweep: {top: [3, 6]}}"})
	tree := studytest.Run(t, "s.yaml", "--set=corpora.main.synthetic.speakers=20", sweep("corpora.main.synthetic.strength: [0, 4], models: [svm, naive-bayes]"))
	if planted := studytest.Rows(t, tree, "scores/sweep-comparisons.csv", "point=strength 4, models svm", "metric=f1")[0]; planted["low"].Float() <= 0 {
		t.Errorf("planting a dialect gives %v", planted)
	}
	studytest.Rows(t, tree, "scores/sweep-comparisons.csv", "point=strength 4, models naive-bayes", "other_point=strength 4, models svm")
	short, long := studytest.Rows(t, tree, "keys/top-3/keyness.csv"), studytest.Rows(t, tree, "keys/top-6/keyness.csv")
	if len(short) >= len(long) || !tree.Has("figures/scores-sweep.png") {
		t.Errorf("keyness gives %d and %d rows, in a tree of %q", len(short), len(long), tree.Names())
	}
}

func TestASweepTakesASummaryThatHoldsNoScores(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small + "  tree: {kind: cluster, by: group, show: [], sweep: {distances: [delta, eder]}}"})
	tree := studytest.Run(t, "s.yaml", "--only=tree")
	got, want := studytest.Rows(t, tree, "tree/sweep.csv", "folder=distances-eder")[0], studytest.Rows(t, tree, "tree/distances-eder/summary.csv")[0]
	if got["distance"].Text != "eder" || got["own_neighbour"] != want["own_neighbour"] || tree.Manifest.Experiments[0].Findings == nil {
		t.Errorf("sweep.csv has %v, want %v, and findings", got, want)
	}
}

func TestTheResolvedSpecOfASweepRunsTheSameTasks(t *testing.T) {
	for _, keys := range []string{"protocol: [default, released], split: folds", "features.words.lexicon: [function-words, pronouns]", "models.2.kind: [svm, naive-bayes]"} {
		studytest.Folder(t, map[string]string{"s.yaml": strings.NewReplacer("top: 50", "", "svm]", "{kind: svm}]").Replace(small)})
		tree := studytest.Run(t, "s.yaml", sweep(keys))
		resolved, _ := tree.Read("spec.yaml")
		if err := os.WriteFile("again.yaml", resolved, 0o600); err != nil {
			t.Fatal(err)
		}
		if status, listed, log := studytest.Command(t, "run", "again.yaml", "--dry-run"); status != 0 || strings.Contains(listed, "to run") {
			t.Errorf("%s:\n%s%s%s", keys, resolved, listed, log)
		}
		if !bytes.Contains(resolved, []byte("top-features: 25")) || tree.Manifest.Experiments[0].Findings == nil {
			t.Errorf("%s loses its findings, or the defaults that all points share:\n%s", keys, resolved)
		}
	}
}

func TestAWrongSweepIsRefused(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small})
	many := strings.ReplaceAll(fmt.Sprint([]int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}), " ", ",")
	for keys, want := range map[string]string{
		"features.words.topp: [1, 2]":  `did you mean "top"`,
		"features.wrods.top: [1, 2]":   `did you mean "words"`,
		"folds: [3, 3]":                "twice",
		"folds: []":                    "empty",
		"folds: [3, 1]":                "(where folds 1)",
		"":                             "lists of values",
		"features.spare.top: [10, 20]": "changes nothing",
		"folds: " + many + ", seeds: " + many + ", top-features: " + many: "past the limit of 1000",
	} {
		args := []string{"run", "s.yaml", "--set=experiments.scores.features=words", "--set=features.spare.top=5", sweep(keys)}
		if status, _, log := studytest.Command(t, args...); status != 2 || !strings.Contains(log, want) {
			t.Errorf("%s gives the status %d and %q", keys, status, log)
		}
	}
}

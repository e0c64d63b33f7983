package classify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
)

func column(t *testing.T, tree *results.Tree, file, name string, conditions ...string) (texts []string) {
	t.Helper()
	for _, row := range studytest.Rows(t, tree, file, conditions...) {
		texts = append(texts, row[name].Text)
	}
	return texts
}

func TestTuningAndSelfTrainingNeverReadTheTestLabels(t *testing.T) {
	for _, dev := range []string{"dev: dev.csv,", ""} {
		var said [2][]string
		for i, swap := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer(`"A"`, "B", `"B"`, "C", `"C"`, "A")} {
			files := sharedTask()
			files["test.csv"] = swap.Replace(files["test.csv"])
			files["spec.yaml"] = `corpora: {main: {train: train.csv, ` + dev + ` test: test.csv, language: en}}
experiments:
  scores: {kind: classify, classes: [all], seeds: [1], show: [], models: {kind: svm, name: mine, self-train: true, tune: {c: [0.01, 1]}}}`
			studytest.Folder(t, files)
			tree := studytest.Run(t, "spec.yaml")
			said[i] = append(column(t, tree, "scores/predictions.csv.gz", "predicted"), column(t, tree, "scores/tuned.csv", "f1")...)
			if on := column(t, tree, "scores/tuned.csv", "on", "chosen=true"); len(on) != 1 || (on[0] == "dev") != (dev != "") {
				t.Errorf("with %q the options were chosen on %q", dev, on)
			}
		}
		if !slices.Equal(said[0], said[1]) {
			t.Errorf("with %q, other test labels changed the predictions or the tuning", dev)
		}
	}
}

// grouped gives each ten texts of a class an author, from a first number on.
func grouped(table string, first int) string {
	lines := strings.SplitAfter(table, "\n")
	for i := range lines[1 : len(lines)-1] {
		lines[i+1] = fmt.Sprintf("%c%d,%s", lines[i+1][1], first+i/20, lines[i+1])
	}
	return "author," + strings.Join(lines, "")
}

func TestTestOnEqualsAGivenSplitAndLeavesSharedUnitsOut(t *testing.T) {
	files := sharedTask()
	files["letters.csv"], files["plays.csv"] = grouped(leaning("letters", 200, "A", "B"), 0), grouped(leaning("plays", 100, "A", "B"), 9)
	files["spec.yaml"] = `
corpora:
  letters: {path: letters.csv, group: author, language: en}
  plays: {path: plays.csv, group: author, language: en}
  joined: {train: letters.csv, test: plays.csv, group: author, language: en}
  parts: {train: train.csv, dev: dev.csv, test: test.csv, language: en}
  early: {train: train.csv, test: dev.csv, language: en}
experiments:
  joined: &all {kind: classify, corpora: [joined], classes: [all], sampling: all, show: []}
  across: {<<: *all, corpora: [letters], test-on: plays}
  early: {<<: *all, corpora: [early]}
  dev: {<<: *all, corpora: [parts], test-on: dev}`
	studytest.Folder(t, files)
	tree := studytest.Run(t, "spec.yaml")
	for name, same := range map[string]string{"across": "joined", "dev": "early"} {
		got, want := column(t, tree, name+"/predictions.csv.gz", "predicted"), column(t, tree, same+"/predictions.csv.gz", "predicted")
		if !slices.Equal(got, want) {
			t.Errorf("%s predicts %v, and %s %v", name, got, same, want)
		}
	}
	if _, _, log := studytest.Command(t, "run", "spec.yaml", "--only", "across"); !strings.Contains(log, "left out of training: A9, B9") {
		t.Errorf("the shared authors are not named:\n%s", log)
	}
}

// In this translation each class has the other's words, so a model of the original is always wrong.
func TestTestOnATranslationKeepsTheFolds(t *testing.T) {
	original := leaning("original", 100, "A", "B")
	original = strings.NewReplacer(`"A",`, "A,aye aye ", `"B",`, "B,yes yes ").Replace(original)
	studytest.Folder(t, map[string]string{"original.csv": original, "other.csv": strings.NewReplacer("aye aye", "yes yes", "yes yes", "aye aye").Replace(original),
		"spec.yaml": `
corpora:
  original: {path: original.csv, language: en}
  other: {path: other.csv, language: en, aligned: original}
features: {words: {top: 10}}
experiments:
  own: {kind: classify, corpora: [original], seeds: [1], show: []}
  across: {kind: classify, test-on: other, seeds: [1], show: []}`})
	tree := studytest.Run(t, "spec.yaml")
	for name, want := range map[string]string{"own": "1", "across": "0"} {
		if f1 := column(t, tree, name+"/summary.csv", "mean", "metric=f1"); !slices.Equal(f1, []string{want}) {
			t.Errorf("%s scores %v", name, f1)
		}
	}
	for _, name := range []string{"document", "fold"} {
		if !slices.Equal(column(t, tree, "own/predictions.csv.gz", name), column(t, tree, "across/predictions.csv.gz", name)) {
			t.Errorf("the column %s differs", name)
		}
	}
}

func TestMistakesInUnionsAndPartsAreNamed(t *testing.T) {
	files := sharedTask()
	files["spec.yaml"] = `corpora: {main: {train: train.csv, dev: dev.csv, test: test.csv, language: en}}
features: {words: {top: 10}}
experiments: {scores: {kind: classify}}`
	studytest.Folder(t, files)
	for setting, want := range map[string]string{
		"features.both={union: [words, word]}":                                      "words",
		"features.both={union: [words, words], top: 5}":                             "from each of its members",
		"features.words.top=every":                                                  "`all` or a whole number",
		"features.words.cull=50":                                                    "from 0 to 1",
		"experiments.scores.test-on=main":                                           "the only corpus",
		"experiments.scores.test-on=def":                                            "dev",
		"experiments.scores.train-on=[dev]":                                         "[train, dev]",
		"experiments.scores.protocol=releases":                                      "released",
		"experiments.scores={kind: classify, test-on: dev, train-on: [train, dev]}": "both trained and tested",
		"experiments.scores={kind: classify, test-on: dev, split: folds}":           "never test on dev",
	} {
		if status, _, log := studytest.Command(t, "run", "spec.yaml", "--set", setting); status != 2 || !strings.Contains(log, want) {
			t.Errorf("%s ended with status %d: %s", setting, status, log)
		}
	}
}

// Untuned scikit-learn scores 0.645 and 0.704 on the same files. This leaves the SVM out, for time.
func TestSwissGermanReachesThePublishedLevel(t *testing.T) {
	testenv.Data(t, "gdi-2018")
	studytest.Folder(t, nil)
	tree := studytest.Run(t, "swiss-german", "--set", "experiments.scores.show=[]",
		"--set", "experiments.scores.models.2={kind: naive-bayes, name: untuned}")
	for name, least := range map[string]float64{"naive-bayes": 0.64, "naive-bayes (self-trained)": 0.69} {
		if f1 := studytest.Rows(t, tree, "scores/summary.csv", "metric=f1", "model="+name)[0]["mean"].Float(); f1 < least {
			t.Errorf("%s scores %v", name, f1)
		}
	}
}

// With this many classes a condition does not spell them out, so the tree must say how to read a label.
func TestSeveralLabelsAreScoredAlikeInPermutationsAndWhenReadBack(t *testing.T) {
	labels := append(strings.Split("ABCDEFGHIJKLM", ""), "A,B", "A,B", "A,B", "B,C", "B,C", "B,C")
	studytest.Folder(t, map[string]string{"train.csv": leaning("train", 190, labels...), "test.csv": leaning("test", 190, labels...),
		"spec.yaml": `corpora: {main: {train: train.csv, test: test.csv, language: en, multi-label: keep}}
experiments: {scores: {kind: classify, models: naive-bayes, permutations: 10, show: []}}`})
	tree := studytest.Run(t, "spec.yaml")
	mean := func(metric string) float64 {
		return studytest.Rows(t, tree, "scores/summary.csv", "metric="+metric)[0]["mean"].Float()
	}
	expectNear(t, "the F1 of permuted labels", mean("permuted-f1"), mean("chance"), 0.02)
	estimates := must(results.Estimates(tree.In("scores")))
	for measure, estimate := range estimates {
		if measure.Metric == results.F1 {
			expectNear(t, "the F1 that is read back", estimate.Value, mean("f1"), 1e-5)
			return
		}
	}
	t.Error("no F1 was read back")
}

func TestTheReportSaysWhereSelfTrainingWasSkipped(t *testing.T) {
	const learned, skipped = "has learned from the test texts", "self-training was skipped in 12 of 12 fits"
	for folds, want := range map[string][2]bool{"each": {false, true}, "2": {true, false}} {
		studytest.Folder(t, map[string]string{"spec.yaml": `corpora: {main: {synthetic: {speakers: 4, texts: 4, sentences: 30, strength: 4}, language: en}}
experiments: {scores: {kind: classify, classes: [all], seeds: [1], show: [], folds: ` + folds + `, models: {kind: naive-bayes, self-train: true}}}`})
		page, err := studytest.Run(t, "spec.yaml").Read("report.html")
		if got := [2]bool{strings.Contains(string(page), learned), strings.Contains(string(page), skipped)}; err != nil || got != want {
			t.Errorf("with %s folds the report says %q and %q: %v, want %v (%v)", folds, learned, skipped, got, want, err)
		}
	}
}

package classify_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// leaning returns a table of synthetic texts whose labels come in turn. Each of the classes
// A, B and C leans a little to words of its own.
func leaning(purpose string, texts int, labels ...string) string {
	random, rows := seed.Stream(1, purpose), "label,text\n"
	for i := range texts {
		label, words := labels[i%len(labels)], make([]string, 20)
		for j := range words {
			number := random.IntN(1 + random.IntN(400))
			if own := strings.Split(label, ","); random.IntN(5) == 0 {
				number += int(own[random.IntN(len(own))][0]-'A') - number%3
			}
			words[j] = fmt.Sprintf("%c%c%c", 'b'+number%20, "aeiou"[number%5], 'b'+number/20)
		}
		rows += fmt.Sprintf("%q,%s\n", label, strings.Join(words, " "))
	}
	return rows
}

func sharedTask() map[string]string {
	return map[string]string{
		"train.csv": leaning("train", 600, "A", "A", "A", "B", "B", "C"), "dev.csv": leaning("dev", 210, "A", "B", "C"),
		"test.csv": leaning("test", 200, "A", "B", "C", "C"),
	}
}

const peersSpec = `
corpora:
  main: {train: train.csv, dev: dev.csv, test: test.csv, language: en}
  lists: {train: several-train.csv, test: several-test.csv, language: en, multi-label: keep}
features:
  words: {top: all}
  common: {top: all, cull: 0.05}
  chars: {of: chars, ngrams: [2, 3], top: all, weighting: sublinear-tf-idf}
  both: {union: [words, chars]}
experiments:
  bayes: &bayes {kind: classify, corpora: [main], features: [words], classes: [all], sampling: all, show: [],
    models: {kind: naive-bayes, alpha: 0.5}}
  sublinear: {<<: *bayes, weighting: sublinear-tf-idf}
  culled: {<<: *bayes, features: [common]}
  union: {<<: *bayes, features: [both], weighting: tf-idf, models: svm}
  tuned: {<<: *bayes, train-on: [train, dev], models: {kind: naive-bayes, tune: {alpha: [0.01, 1, 100]}}}
  adapted: {<<: *bayes, models: {kind: naive-bayes, alpha: 0.5, self-train: true}}
  several: {kind: classify, corpora: [lists], features: [words], weighting: tf-idf, show: [confusion]}
`

func TestPredictionsEqualScikitLearns(t *testing.T) {
	python, script := testenv.Python(t), must(filepath.Abs("testdata/peer.py"))
	files := sharedTask()
	files["spec.yaml"] = peersSpec
	files["several-train.csv"] = leaning("several", 600, "A", "B", "C", "A", "A,B", "A,B,C")
	files["several-test.csv"] = leaning("several tested", 200, "A", "B", "C", "A,B", "B,C")
	studytest.Folder(t, files)
	tree := studytest.Run(t, "spec.yaml")
	var peer struct {
		Predicted map[string][]string
		F1        map[string]float64
		Dev       []float64
	}
	if err := json.Unmarshal(must(exec.CommandContext(t.Context(), python, script, tree.Dir).Output()), &peer); err != nil || len(peer.F1) != 7 {
		t.Fatal(peer.F1, err)
	}
	for name, want := range peer.Predicted {
		rows := studytest.Rows(t, tree, name+"/predictions.csv.gz")
		if len(rows) != len(want) {
			t.Fatalf("%s has %d predictions, not %d", name, len(rows), len(want))
		}
		for i, row := range rows {
			if row["predicted"].Text != want[i] && want[i] != "" {
				t.Errorf("%s gave %s the label %s, not %s", name, row["document"].Text, row["predicted"].Text, want[i])
			}
		}
		expectNear(t, name+"'s F1", studytest.Rows(t, tree, name+"/summary.csv", "metric=f1")[0]["mean"].Float(), peer.F1[name], 1e-5)
	}
	for i, row := range studytest.Rows(t, tree, "tuned/tuned.csv", "on=dev") {
		expectNear(t, row["options"].Text, row["f1"].Float(), peer.Dev[i], 1e-4)
	}
}

package regress_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

// rated returns a table of synthetic texts that have nothing to do with their numbers.
func rated(count int, number func(i int) int) string {
	rows := "text,year,genre\n"
	for i := range count {
		rows += fmt.Sprintf("%s,%d,%s\n", letter(fmt.Sprint(count, " ", i), 100, 0.5), number(i), []string{"verse", "prose"}[i/2%2])
	}
	return rows
}

// Any guess from 0 to 1 misses by 0.5. The plain median of each training part would miss by 1.
func TestTiesDoNotFlatterTheModel(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": rated(30, func(i int) int { return i % 2 })})
	tree := studytest.Run(t, "spec.yaml", "--set", "experiments.date.folds=each")
	if baseline := metric(t, tree, "words", "baseline"); baseline < 0.5 || baseline > 0.6 {
		t.Errorf("the baseline is %v", baseline)
	}
}

func TestEachFoldHasLowAndHighNumbers(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": rated(30, func(i int) int { return i })})
	met := map[string]bool{}
	for _, row := range studytest.Rows(t, studytest.Run(t, "spec.yaml"), "date/predictions.csv.gz") {
		met[fmt.Sprint(row["fold"].Text, " ", int(row["number"].Float())/10)] = true
	}
	if len(met) != 30 {
		t.Errorf("the folds and their thirds are %v", met)
	}
}

func TestACodeForUnknownIsPointedOut(t *testing.T) {
	for first, warned := range map[int]bool{999: true, 95: false} {
		ages := rated(30, func(i int) int { return map[bool]int{true: first, false: 20 + i}[i == 0] })
		studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": ages})
		if _, _, log := studytest.Command(t, "run", "spec.yaml"); strings.Contains(log, fmt.Sprint(first, " (train.csv line 2)")) != warned {
			t.Errorf("with an age of %d the log is\n%s", first, log)
		}
	}
}

func TestASweepReachesTheDefaultModel(t *testing.T) {
	studytest.Folder(t, map[string]string{"train.csv": letters("known", 40, steady),
		"spec.yaml": strings.Replace(spec, "show: []", "show: [], sweep: {models.ridge.alpha: [0.1, 1000]}", 1)})
	rows := studytest.Rows(t, studytest.Run(t, "spec.yaml"), "date/sweep.csv", "metric=mae")
	if len(rows) != 2 || rows[0]["mean"].Float() > 0.9*rows[1]["mean"].Float() {
		t.Errorf("the errors are %v", rows)
	}
}

func TestACorpusWithoutTheCovariatesIsTestedWithAWarning(t *testing.T) {
	other := "  other: {path: test.csv, language: en, text: text, number: year, group: none}\nexperiments:"
	studytest.Folder(t, map[string]string{"spec.yaml": strings.Replace(spec, "experiments:", other, 1),
		"train.csv": letters("known", 20, steady), "test.csv": letters("new", 10, steady)})
	tree := studytest.Run(t, "spec.yaml", "--set", "corpora.main.covariates=[genre]", "--set", "experiments.date.test-on=other")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "in training only") {
		t.Errorf("the warnings are %s", warnings)
	}
}

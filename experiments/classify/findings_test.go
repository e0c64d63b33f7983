package classify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestAScoreBelowChanceIsASignOfAWrongDesign(t *testing.T) {
	part := func(name, first, second string) string {
		texts := "text,label\n"
		for i := range 20 {
			texts += fmt.Sprintf("aye %[1]s%[2]da aye %[1]s%[2]db,%[3]s\nyes %[1]s%[2]dc yes %[1]s%[2]dd,%[4]s\n", name, i, first, second)
		}
		return texts
	}
	for test, swapped := range map[string]bool{part("y", "A", "B"): false, part("y", "B", "A"): true} {
		studytest.Folder(t, map[string]string{"train.csv": part("x", "A", "B"), "test.csv": test,
			"s.yaml": "corpora: {main: {train: train.csv, test: test.csv, language: en}}\nexperiments: {e: {kind: classify, seeds: [1], show: []}}"})
		status, out, log := studytest.Command(t, "run", "s.yaml")
		if status != 0 || strings.Contains(log, "sign of a wrong design") != swapped || strings.Contains(out, "can be told apart (p < 0.001)") == swapped {
			t.Errorf("swapped %v: status %d, %s%s", swapped, status, out, log)
		}
	}
}

func TestComparisonsAreToldByTheirClassesAndNotByTheirPluses(t *testing.T) {
	var many []string
	for i := range 13 {
		many = append(many, fmt.Sprint("c", 10+i))
	}
	const ages = "18 to 29,30 to 44,45 to 59,60+"
	for _, c := range []struct{ labels, options, want string }{
		{ages, "classes: [all]", "the 4 classes (18 to 29 … 60+) can"},
		{ages, "classes: [pairs], sweep: {features.w.top: [2, 9]}", "18 to 29+30 to 44"},
		{strings.Join(many, ","), "classes: [[c10, c11], all], sweep: {features.w.top: [2, 9]}", "c10 to c22 (13 classes)"},
	} {
		texts := "text,label\n"
		for class, label := range strings.Split(c.labels, ",") {
			for i := range 6 {
				texts += fmt.Sprintf("the w%[1]d a%[1]dx%[2]d b%[1]dx%[2]d c%[1]dx%[2]d,%[3]s\n", class, i, label)
			}
		}
		studytest.Folder(t, map[string]string{"t.csv": texts, "s.yaml": "corpora: {main: {path: t.csv, language: en}}\nfeatures: {w: {}}\n" +
			"experiments: {e: {kind: classify, seeds: [1], folds: 2, show: [], " + c.options + "}}"})
		if status, out, log := studytest.Command(t, "run", "s.yaml"); status != 0 || !strings.Contains(out, c.want) {
			t.Errorf("%s lacks %q: status %d, %s%s", c.options, c.want, status, out, log)
		}
	}
}

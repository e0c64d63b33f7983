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

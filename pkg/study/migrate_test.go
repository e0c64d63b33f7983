package study_test

import (
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestASpecThatCallsBinsByTheirOldNamesRuns(t *testing.T) {
	studytest.Folder(t, map[string]string{"t.csv": "year,text\n1860,a\n1880,b\n1900,c\n", "s.yaml": `
corpora: {main: {path: t.csv, language: is, label: {field: year, bins: [1870, 1890]}}}
experiments: {e: {kind: describe, classes: [[before 1870, from 1870 until 1890]]}}`})
	for classes, want := range map[string]string{"": "from 1890", "[all]": "1890 and later"} {
		args := []string{"s.yaml"}
		if classes != "" {
			args = append(args, "--set", "experiments.e.classes="+classes)
		}
		if rows := studytest.Rows(t, studytest.Run(t, args...), "e/statistics.csv", "class="+want); len(rows) == 0 {
			t.Errorf("no class is called %s", want)
		}
	}
}

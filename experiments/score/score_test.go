package score_test

import (
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func folderWith(t *testing.T, options string) {
	const vous, tu = "Vous ramez vers le phare .\n", "Tu rames vers le phare .\n"
	studytest.Folder(t, map[string]string{
		"formal":   strings.Repeat("[F]Vous ramez[/F] vers le phare .\n", 40),
		"informal": strings.Repeat("[F]Tu rames[/F] vers le phare .\n", 40),
		"a":        strings.Repeat(vous, 10) + strings.Repeat(tu, 30),
		"b":        strings.Repeat(vous, 40),
		"s.yaml":   "name: test\nexperiments:\n  x: {kind: score, " + options + "}\n",
	})
}

func TestScoresComeWithCountsAndComparisons(t *testing.T) {
	folderWith(t, "language: fr, systems: {new: b, old: a}, baseline: old, formal-reference: formal, informal-reference: informal, expect: formal")
	tree := studytest.Run(t, "s.yaml")
	studytest.Rows(t, tree, "x/summary.csv", "corpus=fr", "model=new", "classes=formal", "metric=bleu", "mean=100", "high=100", "n=40")
	studytest.Rows(t, tree, "x/summary.csv", "model=old", "metric=m-acc", "mean=0.25")
	studytest.Rows(t, tree, "x/summary.csv", "model=old", "metric=informal", "mean=0.75")
	if gain := studytest.Rows(t, tree, "x/comparisons.csv", "model=new", "baseline=old", "metric=m-acc", "difference=0.75")[0]; !(gain["p"].Float() < 0.001) {
		t.Errorf("got %v", gain)
	}
	studytest.Rows(t, tree, "x/comparisons.csv", "metric=coverage", "difference=0", "p=1")
	studytest.Rows(t, tree, "x/segments.csv.gz", "model=old", "metric=bleu", "line=40", "counts=6 6 4 3 2 1 6 5 4 3")
	if found := tree.Manifest.Experiments[0].Findings; len(found) != 2 || !strings.Contains(found[1], "M-Acc of new on 40 segments is 1.000 (95% interval 0.") ||
		!strings.Contains(found[1], "new (+0.750)") {
		t.Errorf("the findings are %q", found)
	}
	informal := studytest.Run(t, "s.yaml", "--set", "experiments.x.expect=informal")
	studytest.Rows(t, informal, "x/summary.csv", "model=old", "metric=m-acc", "mean=0.75")
}

func TestMistakes(t *testing.T) {
	for options, want := range map[string]string{
		"systems: [a], references: b":                 "s.yaml:3: systems needs a name and a file",
		"systems: {s: a}":                             "needs references",
		"systems: {s: a}, references: b, baseline: z": `"z"`,
		"systems: {s: a}, formal-reference: formal":   "M-Acc needs all of",
		"systems: {s: [a, a]}, references: b":         "a + a has 80 lines and b has 40",
		"systems: {s: a}, language: es, rules: paper": "give it as source",
	} {
		folderWith(t, options)
		if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%q gave status %d and %q, want %q", options, status, log, want)
		}
	}
}

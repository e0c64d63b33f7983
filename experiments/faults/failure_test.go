package faults

import (
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
)

const twoExperiments = `
corpora:
  en: {synthetic: {speakers: 4, texts: 3, sentences: 10}, language: en}
features:
  words: {of: words, top: 50}
experiments:
  p: {kind: probe, tasks: [a, b]}
  scores: {kind: classify, seeds: [1], folds: 3, classes: [all], show: []}
claims:
  - {text: Words tell., of: {experiment: scores}, above: chance}
  - {text: The probe tells., of: {experiment: p}, above: 0}
`

func TestAFailedExperimentLosesNothingElse(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": twoExperiments, "b.fail": ""})
	start(t, runStudy()...).expect(1, "probe b: b was told to fail", "The results lack p;")
	tree, err := results.Open("out")
	must(t, err)
	partial := snapshot(t, "out")
	const failure = "probe b: b was told to fail"
	if got := tree.Manifest.Experiments; got[0].Failure != failure || got[1].Failure != "" || !strings.Contains(partial["report.html"], failure) {
		t.Errorf("the failure is not named in the report, or in %+v", got)
	}
	studytest.Rows(t, tree, "claims.csv", "claim=The probe tells.", "verdict=untested")

	expectRan(t, "a", "b")
	start(t, runStudy()...).expect(0)
	expectRan(t, "b")
	whole := snapshot(t, "out")
	if whole["claims.csv"] == partial["claims.csv"] {
		t.Error("the claim about the failed experiment did not count in the correction")
	}
	for name, content := range whole {
		if strings.Contains(name, "scores") && partial[name] != content {
			t.Errorf("%s was not written as in a sound run", name)
		}
	}
	if _, written := whole["p/b"]; !written || strings.Contains(whole["report.html"], failure) {
		t.Error("the second run did not complete the tree")
	}
}

func TestARunInWhichAllFailsKeepsTheEarlierTree(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": probes, "text": "old"})
	start(t, runStudy()...).expect(0)
	earlier := snapshot(t, "out")
	must(t, os.WriteFile("text", []byte("new"), 0o600))
	must(t, os.WriteFile("b.fail", nil, 0o600))
	start(t, runStudy()...).expect(1, "b was told to fail")
	expectTree(t, "out", earlier)
}

func TestARunThatPartlyFailsKeepsTheResultsThatItLacks(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": twoExperiments, "out.partial/notes": "mine"})
	start(t, runStudy()...).expect(0)
	earlier := snapshot(t, "out")
	must(t, os.WriteFile("c.fail", nil, 0o600))
	for _, failing := range []string{"p: {kind: probe, tasks: [c]}", "renamed: {kind: probe, tasks: [c]}"} {
		changed, _, _ := strings.Cut(strings.Replace(twoExperiments, "p: {kind: probe, tasks: [a, b]}", failing, 1), "claims:")
		must(t, os.WriteFile("spec.yaml", []byte(changed), 0o600))
		start(t, runStudy()...).expect(1, "out stays as it was, since it has the results of p from an earlier run")
		expectTree(t, "out", earlier)
		partial := snapshot(t, "out.partial-2")
		if partial["scores/summary.csv"] == "" || partial["p/a"] != "" || !strings.Contains(partial["spec.yaml"], "[c]") {
			t.Errorf("the new tree has %q", glob("out.partial-2/*/*"))
		}
	}
	if names := glob("out.partial/*"); len(names) != 1 {
		t.Errorf("the user's own folder has %q", names)
	}
}

func TestTwoResultsOfOneNameCostOnlyTheSecond(t *testing.T) {
	const same = "{kind: describe, permutations: 0, publish: {statistics: table1}}"
	studytest.Folder(t, map[string]string{"spec.yaml": smallStudy})
	start(t, runStudy("--set=experiments={first: "+same+", second: "+same+"}")...).expect(1, "second: two results would be written to tables/table1.csv")
	if glob("out/first/*") == nil || glob("out/second/*") != nil {
		t.Errorf("the tree has %q", glob("out/*/*"))
	}
}

package study_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestATreeHasOnlyNamesThatWorkOnEverySystem(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": `
corpora:
  en: {synthetic: {speakers: 4, texts: 3, sentences: 10}, language: en}
features:
  TOP: {of: words, top: 50}
  top: {of: words, top: 20}
experiments:
  aux: {kind: classify, seeds: [1], folds: 3, classes: [all], show: [confusion], publish: {confusion-TOP: nul}}
  Con: {kind: classify, seeds: [1], folds: 3, classes: [all], show: [], sweep: {features: [[TOP], [top]]}}
  con: {kind: cluster, by: group, show: [tree]}
  Tables: {kind: describe, permutations: 0}
claims:
  - {text: One., of: {experiment: aux}, above: chance}
  - {text: Two., of: {experiment: Con}, above: chance}
`})
	tree := studytest.Run(t, "spec.yaml")
	spelled := map[string]string{}
	for _, name := range tree.Names() {
		for ; name != "."; name = path.Dir(name) {
			lower := strings.ToLower(name)
			stem, _, _ := strings.Cut(path.Base(lower), ".")
			if other, met := spelled[lower]; met && other != name || slices.Contains([]string{"aux", "con", "nul"}, stem) {
				t.Errorf("%s is reserved, or collides with %q", name, other)
			}
			spelled[lower] = name
		}
	}
	for _, claim := range studytest.Rows(t, tree, "claims.csv") {
		if claim["verdict"].Text == "untested" {
			t.Errorf("a claim did not find its rows: %s", claim["evidence"].Text)
		}
	}
	for _, point := range studytest.Rows(t, tree, "Con/sweep.csv") {
		studytest.Rows(t, tree, "Con/"+point["folder"].Text+"/summary.csv", "features="+point["features"].Text)
	}
}

func TestTheLimitOnTasksCountsEveryPointOfASweep(t *testing.T) {
	upTo := func(count int) (numbers string) {
		for i := range count {
			numbers += fmt.Sprint(i+1, ",")
		}
		return "[" + numbers + "]"
	}
	studytest.Folder(t, map[string]string{"spec.yaml": `
corpora:
  en: {synthetic: {speakers: 4, texts: 3, sentences: 10}, language: en}
features:
  words: {of: words}
experiments:
  scores: {kind: classify, seeds: ` + upTo(900) + `, sweep: {features.words.top: ` + upTo(200) + `}}
`})
	if status, _, log := studytest.Command(t, "run", "spec.yaml", "--dry-run"); status != 2 || !strings.Contains(log, "past the limit of 100000") {
		t.Errorf("status %d: %s", status, log)
	}
}

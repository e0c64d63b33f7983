package classify_test

import (
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestFiguresShowTitlesAndPublishedValuesAsTheyChange(t *testing.T) {
	const cell = "table,corpus,row,column,published\n2,main,words,Coast+Hills+Plains,"
	studytest.Folder(t, map[string]string{
		"paper.csv": cell + "0.8\n",
		"other.csv": cell + "0.9\n",
		"s.yaml": `
published: paper.csv
corpora:
  main: {synthetic: {speakers: 4}, language: en}
features:
  words: {top: 20}
experiments:
  e: {kind: classify, classes: [all], seeds: [1], folds: 2, show: [scores], publish: {scores: table2}}
`})
	figure := func(args ...string) string {
		tree := studytest.Run(t, append([]string{"s.yaml"}, args...)...)
		studytest.Rows(t, tree, "tables/table2.csv", "corpus=main (synthetic)", "features=words")
		svg, err := tree.Read("figures/table2.svg")
		if err != nil {
			t.Fatal(err)
		}
		return string(svg)
	}
	if svg := figure(); strings.Contains(svg, "main") || !strings.Contains(svg, ">published<") {
		t.Errorf("the figure is headed main, or lacks the published values:\n%s", svg)
	}
	if figure() == figure("--set", "published=other.csv") {
		t.Error("the ring does not follow the published value")
	}
	for _, key := range []string{"corpora.main.title", "features.words.title"} {
		if !strings.Contains(figure("--set", key+"=Letters"), ">Letters") {
			t.Errorf("the figure lacks %s", key)
		}
	}
}

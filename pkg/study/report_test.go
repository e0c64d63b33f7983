package study_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
)

func expectIn(t *testing.T, tree *results.Tree, name string, wanted ...string) {
	t.Helper()
	data, err := tree.Read(name)
	for _, want := range wanted {
		if err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q (%v):\n%.3000s", name, want, err, data)
		}
	}
}

func TestTheMethodsTellWhatRanAndClaimsLeadToTheirEvidence(t *testing.T) {
	texts := "text,label,group\n,a,g0\n"
	for i := range 24 {
		texts += fmt.Sprintf("w%d %s x%[1]d y%[1]d.,%[3]c,g%[4]d\n", i, []string{"aye", "yes"}[i%2], 'a'+i%2, i%8)
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts,
		"paper.csv": "table,corpus,row,column,published\n6,main,words,a+b,0.9\n6,main,wrods,a+b,0.8\n7,main,words,a+b,0.7\n",
		"s.yaml": `
published: paper.csv
corpora: {main: {path: texts.csv, language: en, group: group, case: keep}}
features: {words: {ngrams: [1, 2], top: 20}, idle: {of: chars}}
experiments:
  own: {kind: classify, features: [words], seeds: [1, 2], folds: 4, models: [{kind: svm, c: 3}], show: [scores], publish: {scores: table6}}
  halves: {kind: classify, features: [words], seeds: [1], folds: 2, show: [scores]}
claims:
  - {text: As published., of: {table: 6}, near: published, within: 0.2}
  - {text: They differ., of: {experiment: own}, above: chance, control: {experiment: halves}}`})
	tree := studytest.Run(t, "s.yaml")
	expectIn(t, tree, "methods.md", "24 texts (about 96 words), of the classes a (12) and b (12)", "8 independent units", "Empty texts left out: 1.",
		"letter case was kept", "The features were: words (up to the 20 most frequent 1- to 2-grams of words).",
		"support vector machine (Cortes and Vapnik 1995) (C = 3", "on 4 folds", "means over 2 seeds", "on 2 folds")
	expectIn(t, tree, "spec.yaml", "case: keep", "borders: unicode", "typography: normalise")
	expectIn(t, tree, "report.html", `<a href="#published-6">As published.</a>`, `<figure id="published-6">`,
		`<a href="#at-halves-scores">See the control.</a>`, `<a href="#at-table6">See the exhibit.</a>`, `<section id="methods">`)
	for _, want := range []string{"1 (main / wrods / a+b). Its corpora are main; its rows words; its columns a+b.", "Table 7 matches nothing"} {
		if warnings := tree.Manifest.Experiments[0].Warnings; !slices.ContainsFunc(warnings, func(w string) bool { return strings.Contains(w, want) }) {
			t.Errorf("no warning has %q: %q", want, warnings)
		}
	}
}

func TestTheMethodsAndFailuresKeepToWhatHappened(t *testing.T) {
	const secret = "my neighbour hides his money"
	texts, mine := "id,text,label,item\n", "id,said\n"
	for i := range 12 {
		words := strings.Repeat(fmt.Sprintf("w%d %s and x%[1]d the y%[1]d. ", i, []string{"aye", "yes"}[i%2]), 30)
		texts += fmt.Sprintf("t%d,%s,%c,i%d\n", i, words, 'a'+i%2, i/2)
		mine += fmt.Sprintf("t%d,%s\n", i, secret)
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts, "mine.csv": mine, "asked.txt": strings.Repeat("Aye and the boat. ", 50), "s.yaml": `
corpora: {main: {path: texts.csv, language: en, id: id, pair: item, disputed: asked.txt}}
features: {words: {top: 20}, mine: {table: mine.csv, key: id}}
experiments:
  scores: {kind: classify, features: [words], seeds: [1], show: [scores]}
  keys: {kind: keyness, features: [words]}
  who: {kind: attribute, features: [words]}
  broken: {kind: classify, features: [mine], seeds: [1], show: [scores]}`})
	if status, _, log := studytest.Command(t, "run", "s.yaml"); status != 1 || !strings.Contains(log, secret) {
		t.Fatalf("status %d, and the terminal should show the cell:\n%s", status, log)
	}
	tree, err := results.Open("results/s")
	if err != nil {
		t.Fatal(err)
	}
	expectIn(t, tree, "manifest.json", "mine.csv:2")
	expectIn(t, tree, "methods.md", "6 independent units, each an item with all its versions", "than folds (6), each was a fold",
		"compared on each feature within pairs", "assumed to be of one of the classes")
	for _, name := range []string{"report.html", "manifest.json", "methods.md"} {
		data, _ := os.ReadFile("results/s/" + name) // expectIn has read them
		for _, untrue := range []string{secret, "Koppel", "binomial test, corrected"} {
			if strings.Contains(string(data), untrue) {
				t.Errorf("%s has %q", name, untrue)
			}
		}
	}
}

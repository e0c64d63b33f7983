package experiments_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/testenv"
)

// workbench is a folder in which specs of one experiment, x, are run.
type workbench struct{ *testing.T }

func newWorkbench(t *testing.T) workbench {
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	t.Chdir(t.TempDir())
	return workbench{t}
}

func (w workbench) write(name, content string) {
	w.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w workbench) try(experiment string, flags ...string) (status int, stderr string) {
	w.write("spec.yaml", "name: test\nexperiments:\n  x: {"+experiment+"}\n")
	var log strings.Builder
	status = cli.Execute(w.Context(), experiments.Program(configs.Files), append([]string{"run", "spec.yaml", "--out", "out"}, flags...), io.Discard, &log)
	return status, log.String()
}

func (w workbench) run(experiment string, flags ...string) (tree *results.Tree, stderr string) {
	w.Helper()
	status, stderr := w.try(experiment, flags...)
	tree, err := results.Open("out")
	if status != 0 || err != nil {
		w.Fatal(stderr, err)
	}
	return tree, stderr
}

func (w workbench) lines(name string) []string {
	w.Helper()
	data, err := os.ReadFile(filepath.Join("out", "x", name))
	if err != nil {
		w.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func (w workbench) expectRows(name string, starts ...string) {
	w.Helper()
	for _, start := range starts {
		if !slices.ContainsFunc(w.lines(name), func(line string) bool { return strings.HasPrefix(line, start) }) {
			w.Errorf("no row starts with %q in %q", start, w.lines(name))
		}
	}
}

func TestRegisterSetsShareOneSplit(t *testing.T) {
	w := newWorkbench(t)
	var pairs strings.Builder
	for i := range 200 {
		fmt.Fprintf(&pairs, "Row %d.\tRamez %[1]d.\nRow %[1]d.\tTu rames %[1]d.\nRow %[1]d.\tRamez %[1]d.\nOar %[1]d.\tRame %[1]d\n", i)
	}
	w.write("pairs.tsv", pairs.String())
	w.write("held.en", "row 7\n")
	const experiment = "kind: register-sets, languages: {fr: pairs.tsv}, exclude: held.en"
	w.run(experiment)
	w.expectRows("yields.csv", "fr,formal,400,2,199,0,", "fr,informal,200,1,0,0,", "fr,neutral,200,,")
	kept := 0
	for _, part := range []string{"train", "validation", "test"} {
		formal, informal := w.lines("fr/formal."+part+".tsv"), w.lines("fr/informal."+part+".tsv")
		slices.Sort(formal)
		slices.Sort(informal)
		if kept += len(formal); strings.ReplaceAll(strings.Join(formal, ""), "Ramez", "Tu rames") != strings.Join(informal, "") {
			t.Errorf("the registers' %s sets have different sources", part)
		}
	}
	w.run(experiment + ", most-held-out: 5")
	if capped := w.lines("fr/formal.test.tsv"); len(capped) != 5 || !strings.HasSuffix(w.lines("yields.csv")[1], ",5,5") {
		t.Errorf("capped at 5, the test set is %q and the yields are %q", capped, w.lines("yields.csv"))
	}
	if tree, _ := w.run(experiment, "--set", "quotations=false"); kept != 199 || tree.Has("x/fr/formal.train.tsv") {
		t.Errorf("kept %d pairs, and without quotations wrote %q", kept, tree.Names())
	}
}

// The figures come from an independent implementation of the paper's Table 1, and count mixed pairs twice.
func TestPaperRulesYieldOnTatoeba(t *testing.T) {
	testenv.Data(t)
	w := newWorkbench(t)
	const czech = "dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07"
	tree, _ := w.run(`kind: register-sets, rules: paper, languages: {fr: "dataset:manythings/fra-eng.zip", es: "dataset:manythings/spa-eng.zip", `+
		`cs: {source: "`+czech+`.eng", target: "`+czech+`.ces"}}`, "--set", "quotations=false")
	yields, err := tree.Table("x/yields.csv")
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]float64{}
	for _, row := range yields.Rows {
		found[row[0].Text+" "+row[1].Text] = row[2].Float()
	}
	for key, want := range map[string]float64{"fr informal": 25011, "fr formal": 25782, "es informal": 8913, "es formal": 1271, "cs formal": 257} {
		if got := found[key] + found[key[:3]+"mixed"]; got != want {
			t.Errorf("%s yields %v, want %v", key, got, want)
		}
	}
}

func TestScoresComeWithCountsAndComparisons(t *testing.T) {
	w := newWorkbench(t)
	w.write("formal", strings.Repeat("[F]Vous ramez[/F] vers le phare .\n", 40))
	w.write("informal", strings.Repeat("[F]Tu rames[/F] vers le phare .\n", 40))
	w.write("a", strings.Repeat("Vous ramez vers le phare .\n", 10)+strings.Repeat("Tu rames vers le phare .\n", 30))
	w.write("b", strings.Repeat("Vous ramez vers le phare .\n", 40))
	tree, stderr := w.run("kind: score, language: fr, systems: {new: b, old: a}, baseline: old, formal-reference: formal, informal-reference: informal, expect: formal")
	w.expectRows("summary.csv", "fr,,new,formal,bleu,100,,100,100,40", "fr,,old,formal,m-acc,0.25,", "fr,,old,formal,informal,0.75,")
	w.expectRows("comparisons.csv", "fr,new,old,m-acc,0.75,")
	counts, err := tree.Table("x/counts/bleu.csv.gz")
	if err != nil || len(counts.Rows) != 80 || strings.Join(counts.Records()[80], ",") != "old,40,6,6,4,3,2,1,6,5,4,3" {
		t.Errorf("got the counts %v: %v", counts, err)
	}
	if !strings.Contains(stderr, "only 40 segments") {
		t.Errorf("no warning of the small test set in %q", stderr)
	}
}

// The answers are synthetic: they follow from the text by rule.
func TestRatingsGoOutBlindAndComeBack(t *testing.T) {
	w := newWorkbench(t)
	texts := map[string]string{}
	for i := range 50 {
		texts["en"] += fmt.Sprintln("Row", i)
		texts["a"] += fmt.Sprintln("Ramez", i)
		texts["b"] += fmt.Sprintln("Rame", i)
	}
	for name, text := range texts {
		w.write(name, text)
	}
	const experiment = "kind: ratings, source: en, systems: {polite: a, plain: b}, segments: 30"
	if tree, stderr := w.run(experiment); !strings.Contains(stderr, "Nobody has rated") || tree.Has("x/summary.csv") {
		t.Errorf("unrated, it said %q and wrote %q", stderr, tree.Names())
	}
	sheet := w.lines("for-raters/sheet.csv")
	for i, row := range sheet[1:] {
		answers := map[bool]string{true: ",all,2,formal,", false: ",little,Good,i,"}[strings.Contains(row, "Ramez")]
		sheet[i+1] = strings.Replace(row, ",,,,", answers, 1)
	}
	w.write("filled/one.csv", strings.Join(sheet, "\n"))
	w.write("filled/two.csv", strings.ReplaceAll(strings.Join(sheet, "\r\n"), ",", ";"))
	w.write("filled/~$two.csv", "lock")
	w.write("key.csv", strings.Join(w.lines("key.csv"), "\n"))
	for _, again := range []string{experiment, "kind: ratings, key: key.csv"} {
		tree, stderr := w.run(again + ", sheets: filled")
		w.expectRows("summary.csv", ",,polite,,rated-adequate,1,,1,1,30", ",,polite,,rated-fluent,0,", ",,plain,,rated-informal,1,", ",,plain,,rated-formal,0,")
		w.expectRows("agreement.csv", "adequacy,ordinal,1,1,1,60", "formality,nominal,1,")
		if !tree.Has("figures/x-ratings.png") || !strings.Contains(stderr, "the very same answers") {
			t.Errorf("it said %q and wrote %q", stderr, tree.Names())
		}
	}
	if status, stderr := w.try(experiment + ", sheets: filled, seed: 2"); status != 1 || !strings.Contains(stderr, "no item is called") {
		t.Errorf("sheets of another sample gave status %d: %s", status, stderr)
	}
}

func TestRatingsDefaultToNewstestAndTakeMatrices(t *testing.T) {
	testenv.Data(t)
	w := newWorkbench(t)
	w.run(`kind: ratings, resamples: 100, systems: {human: ["dataset:wmt-newstest/newstest2011.fra", "dataset:wmt-newstest/newstest2012.fra"]}, ` +
		`matrices: {adequacy: {path: "dataset:human-ratings/fa-en.ad.annot.raw.csv"}}`)
	w.expectRows("agreement.csv", "adequacy,interval,0.427301,")
	if rows := len(w.lines("key.csv")) - 1; rows != 400 {
		t.Errorf("drew %d segments, want 400", rows)
	}
}

func TestMistakesInTranslationExperiments(t *testing.T) {
	w := newWorkbench(t)
	w.write("a", "x\n")
	for experiment, want := range map[string]string{
		"kind: register-sets":                                          "languages needs parallel text",
		"kind: register-sets, languages: {it: a}":                      "one of cs, de, es, fr",
		"kind: register-sets, languages: {fr: {source: a}}":            "both source and target",
		"kind: register-sets, languages: {fr: a}, test: 10":            "shares such as 0.1",
		"kind: register-sets, languages: {fr: a}, registers: [formel]": "formal",
		"kind: register-sets, languages: {fr: a}, rules: {es: paper}":  "not under languages",
		"kind: score, systems: [a], references: a":                     "a name and a file for each system",
		"kind: score, systems: {s: a}":                                 "needs references",
		"kind: score, systems: {s: a}, references: a, baseline: z":     "baseline",
		"kind: score, systems: {s: a}, formal-reference: a":            "M-Acc needs all of",
		"kind: ratings, sheets: a":                                     "need systems",
		"kind: ratings, key: a":                                        "key goes with sheets",
		"kind: ratings, matrices: {m: {path: a, level: ratio}}":        "level",
	} {
		if status, stderr := w.try(experiment); status != 2 || !strings.Contains(stderr, "spec.yaml:3: ") || !strings.Contains(stderr, want) {
			t.Errorf("%s gave status %d and %q, want %q", experiment, status, stderr, want)
		}
	}
}

package ratings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
)

func specWith(options string) string {
	return "name: test\nexperiments:\n  x: {kind: ratings, " + options + "}\n"
}

func warns(tree *results.Tree, text string) bool {
	return strings.Contains(strings.Join(tree.Manifest.Experiments[0].Warnings, "\n"), text)
}

// fill gives synthetic answers, which follow from the text by rule.
func fill(sheet []byte) (filled string) {
	for row := range strings.Lines(string(sheet)) {
		answers := map[bool]string{true: ",all,2,formal,", false: ",little,Good,i,"}[strings.Contains(row, "Ramez")]
		filled += strings.Replace(row, ",,,,", answers, 1)
	}
	return filled
}

func TestSheetsGoOutBlindAndComeBack(t *testing.T) {
	const options = "source: en, systems: {polite: a, plain: b}, segments: 30"
	files := map[string]string{"s.yaml": specWith(options)}
	for i := range 50 {
		files["en"] += fmt.Sprintln("Row", i)
		files["a"] += fmt.Sprintln("Ramez", i)
		files["b"] += fmt.Sprintln("Rame", i)
	}
	studytest.Folder(t, files)
	unrated, silent := studytest.Run(t, "s.yaml", "--set", "quotations=true"), studytest.Run(t, "s.yaml")
	if !warns(unrated, "Nobody has rated") || unrated.Has("x/summary.csv") || !silent.Has("local/x/for-raters/sheet.csv") {
		t.Errorf("unrated, it wrote %q, and without quotations %q", unrated.Names(), silent.Names())
	}

	sheet, _ := unrated.Read("x/for-raters/sheet.csv")
	key, _ := silent.Read("x/key.csv")
	files["filled/one.csv"], files["filled/two.csv"] = fill(sheet), strings.NewReplacer(",", ";", "\n", "\r\n").Replace(fill(sheet))
	files["filled/~$two.csv"], files["key.csv"] = "lock", string(key)
	files["s.yaml"], files["key.yaml"] = specWith(options+", sheets: filled"), specWith("key: key.csv, sheets: filled")
	studytest.Folder(t, files)
	for _, spec := range []string{"s.yaml", "key.yaml"} {
		tree := studytest.Run(t, spec)
		studytest.Rows(t, tree, "x/summary.csv", "model=polite", "metric=rated-adequate", "mean=1", "n=30")
		studytest.Rows(t, tree, "x/summary.csv", "model=polite", "metric=rated-fluent", "mean=0")
		studytest.Rows(t, tree, "x/summary.csv", "model=plain", "metric=rated-informal", "mean=1")
		studytest.Rows(t, tree, "x/agreement.csv", "scale=adequacy", "level=ordinal", "alpha=1", "items=60")
		if !tree.Has("figures/x-ratings.png") || !warns(tree, "the very same answers") {
			t.Errorf("%s gave %+v", spec, tree.Manifest.Experiments)
		}
	}
	if status, _, log := studytest.Command(t, "run", "s.yaml", "--set", "experiments.x.seed=2"); status != 1 || !strings.Contains(log, "no item is called") {
		t.Errorf("sheets of another sample gave status %d: %s", status, log)
	}
}

func TestNewstestIsTheDefaultAndMatricesAreRead(t *testing.T) {
	testenv.Data(t)
	studytest.Folder(t, map[string]string{"s.yaml": specWith(
		`systems: {human: ["dataset:wmt-newstest/newstest2011.fra", "dataset:wmt-newstest/newstest2012.fra"]}, ` +
			`matrices: {adequacy: {path: "dataset:human-ratings/fa-en.ad.annot.raw.csv"}}`)})
	tree := studytest.Run(t, "s.yaml")
	studytest.Rows(t, tree, "x/agreement.csv", "level=interval", "alpha=0.427301")
	if rows := studytest.Rows(t, tree, "x/key.csv"); len(rows) != 400 {
		t.Errorf("drew %d segments, want 400", len(rows))
	}
}

func TestMistakes(t *testing.T) {
	for options, want := range map[string]string{
		"sheets: a":                              "s.yaml:3: ratings need systems",
		"key: a":                                 "key goes with sheets",
		"matrices: {m: {path: a, level: ratio}}": `"ratio"`,
		"matrices: {m: {path: a}}":               "agreement needs two raters",
		"source: a, systems: {s: a}, sheets: b.xlsx": "save the sheet as CSV",
	} {
		studytest.Folder(t, map[string]string{"a": "x\n", "b.xlsx": "PK", "s.yaml": specWith(options)})
		if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%q gave status %d and %q, want %q", options, status, log, want)
		}
	}
}

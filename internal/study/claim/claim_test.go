package claim_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const study = `
published: paper.csv
corpora:
  planted: {synthetic: {speakers: 20, texts: 2, sentences: 12, strength: 4}, language: en}
  flat: {synthetic: {speakers: 20, texts: 2, sentences: 12, strength: 0}, language: en}
features: {words: {top: 60}}
experiments:
  scores: {kind: classify, seeds: 1, folds: 4, classes: all, show: [], permutations: 399, publish: {scores: table1}}
  swept: {kind: classify, corpora: flat, seeds: 1, folds: 4, classes: all, show: [], sweep: {corpora.flat.synthetic.strength: [0, 4]}}
  starved: {kind: classify, corpora: planted, seeds: 1, folds: 4, classes: all, show: [], training: 2, documents: {tokens: 10}, curves: {top: [2, 60]}}
  change: {kind: compare, experiments: [scores, starved]}
claims:
`

func TestVerdictsFollowFromWhatWasPlanted(t *testing.T) {
	const planted, flat = "of: {experiment: scores, corpus: planted}, ", "of: {experiment: scores, corpus: flat}, "
	const strong = "of: {experiment: swept, corpora.flat.synthetic.strength: 4}, "
	verdicts := map[string]string{
		strong + "above: chance":                                     "holds",
		strong + "below: {corpora.flat.synthetic.strength: 0}":       "fails",
		"of: {experiment: swept}, above: chance":                     "unsettled",
		"of: {experiment: swept, file: sweep.csv}, above: 0.9":       "fails",
		planted + "above: chance":                                    "holds",
		flat + "above: chance":                                       "unsettled",
		"of: {experiment: scores}, above: chance":                    "unsettled",
		planted + "above: chance, control: {corpus: flat}":           "unsettled",
		planted + "above: {corpus: flat}":                            "holds",
		planted + "below: {corpus: flat}":                            "fails",
		planted + "below: {corpus: flat}, within: 0.95":              "holds",
		planted + "above: 0.4, and: {" + flat + "above: 0.9}":        "fails",
		flat + "near: 0.33, within: 0.3":                             "holds",
		flat + "near: 0.33, within: 0.001":                           "unsettled",
		flat + "near: 0.95, within: 0.05":                            "fails",
		planted + "beyond: null":                                     "holds",
		flat + "beyond: null":                                        "unsettled",
		"of: {table: 1, corpus: flat}, near: published, within: 0.2": "fails",
		"of: {table: 1, corpus: flat}, near: published, within: 0.9": "holds",
		"of: {experiment: scores, corpus: [planted, fat]}, above: 0": "untested",
		"of: {experiment: scores, file: absent.csv}, beyond: null":   "untested",
		"of: {experiment: scores, file: scores.csv}, above: 0":       "untested",
		"note: No ratings exist.":                                    "untested",

		"of: {experiment: scores}, above: chance, rows: average":                    "holds",
		"of: {experiment: scores}, above: 0.45, rows: average":                      "holds",
		"of: {experiment: scores}, above: 0.45":                                     "unsettled",
		"of: {experiment: swept}, below: {experiment: swept}, rows: average":        "untested",
		"of: {experiment: scores, metric: [f1, chance]}, above: 0, rows: average":   "untested",
		"of: {table: 1}, near: published, within: 0.5":                              "holds",
		"of: {table: 1}, near: published, within: 0.5, rows: every":                 "fails",
		"of: {experiment: swept, corpora.flat.synthetic.strength: 4}, beyond: null": "holds",

		"of: {experiment: scores, corpus: planted, classes: Plains+Coast+Hills}, above: chance": "holds",
		"of: {experiment: scores, corpus: planted, classes: Plains+Coast}, above: chance":       "untested",

		"of: {experiment: change, file: changes.csv}, below: 0":                      "holds",
		"of: {experiment: starved, file: curves.csv}, above: 0.95":                   "fails",
		"of: {experiment: scores, corpus: planted, file: summary.csv}, beyond: null": "holds",
		"of: {experiment: scores, corpus: planted, metric: accuracy}, above: chance": "untested",
		planted + "above: 0, and: {" + planted + "above: {corpus: planted}}":         "untested",
	}
	evidence := map[string]string{
		"of: {experiment: scores}, near: -1, within: 0.1": "Before any correction, it is backed by 0 of 2 tests, and contradicted by 2.",
		"of: {table: 1}, near: published, within: 0.4":    "1 of them exceed the bound of 0.4",
		planted + "above: {corpus: flat}, within: 0.01":   "The F1 in planted (synthetic) is 1.00, against 0.",
		planted + "above: 0, exhibit: tabel1":             `is called "tabel1"`,
	}
	text := study
	for check := range evidence {
		text += "  - {text: '" + check + "', " + check + "}\n"
	}
	for check := range verdicts {
		text += "  - {text: '" + check + "', " + check + "}\n"
	}
	studytest.Folder(t, map[string]string{"s.yaml": text, "paper.csv": "table,corpus,row,column,published\n1,flat,words,Coast+Hills+Plains,0.99\n" +
		"1,planted,words,Coast+Hills+Plains,0.99\n"})
	tree := studytest.Run(t, "s.yaml")
	for check, want := range verdicts {
		if got := studytest.Rows(t, tree, "claims.csv", "claim="+check)[0]; got["verdict"].Text != want {
			t.Errorf("%s: %s, want %s: %s", check, got["verdict"].Text, want, got["evidence"].Text)
		}
	}
	for check, want := range evidence {
		if got := studytest.Rows(t, tree, "claims.csv", "claim="+check)[0]["evidence"].Text; !strings.Contains(got, want) {
			t.Errorf("%s: the evidence %q lacks %q", check, got, want)
		}
	}
	page, _ := tree.Read("report.html")
	if top, _, _ := strings.Cut(string(page), "</header>"); !strings.Contains(top, `href="#at-table1"`) || !strings.Contains(string(page), `id="at-table1"`) {
		t.Error("the report does not open with the claims and their exhibits")
	}
}

func TestAWrongClaimIsRefusedBeforeAnyWork(t *testing.T) {
	for claim, want := range map[string]string{
		"{of: {experiment: scores}, above: chance}":                        "key text",
		"{text: x, of: {experiment: score}, above: chance}":                `did you mean "scores"`,
		"{text: x, of: {experiment: scores}}":                              "say what the rows must be",
		"{text: x, of: {experiment: scores}, above: luck}":                 "above takes chance,",
		"{text: x, of: {experiment: scores}, near: 0.5}":                   "within",
		"{text: x, of: {experiment: scores}, above: 0, below: 1}":          "one of above",
		"{text: x, of: {experiment: scores}, above: 0, rows: mean}":        "average",
		"{text: x, of: {experiment: scores}, beyond: null, rows: average}": "no average",
		"{text: x, of: {experiment: scores}, above: 0, higher-in: A}":      "goes with",
		"{text: x, of: {experiment: scores}, verdict: holds}":              `unknown key "verdict"`,
	} {
		studytest.Folder(t, map[string]string{"s.yaml": study + "  - " + claim, "paper.csv": "table,corpus,row,column,published\n"})
		if status, _, log := studytest.Command(t, "run", "s.yaml"); status != 2 || !strings.Contains(log, want) || !strings.Contains(log, "s.yaml:13") {
			t.Errorf("%s gives the status %d and %q", claim, status, log)
		}
	}
}

// Each step changes one thing, and keeps the cache of the steps before.
func TestACachedClaimIsJudgedAgainWhenAnythingChanges(t *testing.T) {
	text := `
published: paper.csv
corpora: {main: {path: texts.csv, language: en, text: text, label: label}}
experiments: {e: {kind: describe, permutations: 0, tokens: words, publish: {statistics: table1}}}
claims:
  - {text: First wording., of: {table: 1}, near: published, within: 0.5}
`
	files := map[string]string{"s.yaml": text, "texts.csv": "text,label\nOne two - three.,A\nFour five.,B\n",
		"paper.csv": "table,corpus,row,column,published\n1,main,A,tokens,3\n"}
	studytest.Folder(t, files)
	for _, step := range []struct{ file, from, to, want string }{
		{"s.yaml", "", "", "First wording. holds"},
		{"s.yaml", "First", "Second", "Second wording. holds"},
		{"s.yaml", "tokens: words", "tokens: spaces", "Second wording. fails"},
		{"s.yaml", "within: 0.5", "within: 1.5", "Second wording. holds"},
		{"texts.csv", "One", "Not just one", "Second wording. fails"},
		{"paper.csv", "tokens,3", "tokens,6", "Second wording. holds"},
	} {
		files[step.file] = strings.Replace(files[step.file], step.from, step.to, 1)
		if err := os.WriteFile(step.file, []byte(files[step.file]), 0o600); err != nil {
			t.Fatal(err)
		}
		row := studytest.Rows(t, studytest.Run(t, "s.yaml"), "claims.csv")[0]
		if got := row["claim"].Text + " " + row["verdict"].Text; got != step.want {
			t.Errorf("after %q: got %q, want %q: %s", step.to, got, step.want, row["evidence"].Text)
		}
	}
}

func TestEvidenceGivesTheDirection(t *testing.T) {
	texts := "text,label\n"
	for i := range 12 {
		texts += fmt.Sprintf("Gang tae the%d kirk%[1]d tae pray%[1]d tae him%[1]d now%[1]d.,A\nGo%[1]d to church%[1]d.,B\n", i)
	}
	const length = "of: {experiment: numbers, file: tests.csv, metric: mean}, beyond: null"
	const tae = "of: {experiment: keys, file: keyness.csv, feature: tae}, beyond: null, higher-in: "
	const lengths = "The mean sentence length is 9.00 in A and 3.00 in B"
	cases := []struct{ check, verdict, evidence string }{
		{tae + "A", "holds", "of “tae” is 3333.3 in A and 0.00 in B"},
		{tae + "B", "fails", "of “tae” is 3333.3 in A and 0.00 in B"},
		{"of: {experiment: keys, feature: tae}, beyond: null", "holds", "of “tae” is 3333.3 in A"},
		{length, "holds", lengths},
		{length + ", higher-in: A", "holds", lengths},
		{length + ", higher-in: B", "fails", lengths},
		{length + ", higher-in: C", "untested", "does not set the class C against another"},
	}
	text := "corpora: {main: {path: texts.csv, language: en}}\nexperiments: {numbers: {kind: describe}, keys: {kind: keyness}}\nclaims:\n"
	for _, c := range cases {
		text += "  - {text: x, " + c.check + "}\n"
	}
	studytest.Folder(t, map[string]string{"s.yaml": text, "texts.csv": texts})
	for i, got := range studytest.Rows(t, studytest.Run(t, "s.yaml"), "claims.csv") {
		if c := cases[i]; got["verdict"].Text != c.verdict || !strings.Contains(got["evidence"].Text, c.evidence) {
			t.Errorf("%s: %s, want %s: %s", c.check, got["verdict"].Text, c.verdict, got["evidence"].Text)
		}
	}
}

func TestAClaimComparesLikeWithLike(t *testing.T) {
	const words, date = "of: {experiment: scores, features: words", "of: {experiment: date}, above: chance, within: "
	cases := []struct{ check, verdict, evidence string }{
		{words + "}, above: {features: few}", "holds", "backed by 2 of 2 tests"},
		{words + "}, below: {features: few}", "fails", "The clearest against it"},
		{words + ", model: logistic}, above: {features: few}", "holds", " with few: a difference"},
		{words + ", model: logistic}, above: {features: few, model: [logistic, svm]}", "holds", "backed by 2 of 2 tests"},
		{date + "0.001", "holds", "without features"},
	}
	text := `corpora: {main: {synthetic: {speakers: 20, texts: 2, sentences: 12, strength: 4}, language: en}}
features: {words: {top: 60}, few: {top: 2}}
experiments:
  scores: {kind: classify, seeds: 1, folds: 4, classes: all, show: [], models: [logistic, svm]}
  date: {kind: regress, seeds: 1, folds: 4, features: words}
claims:
`
	for _, c := range cases {
		text += "  - {text: x, " + c.check + "}\n"
	}
	studytest.Folder(t, map[string]string{"s.yaml": text})
	for i, got := range studytest.Rows(t, studytest.Run(t, "s.yaml"), "claims.csv") {
		if c := cases[i]; got["verdict"].Text != c.verdict || !strings.Contains(got["evidence"].Text, c.evidence) {
			t.Errorf("%s: %s, want %s: %s", c.check, got["verdict"].Text, c.verdict, got["evidence"].Text)
		}
	}
}

package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// unevenCorpus has three classes that differ a little in their words, and much in size and length.
func unevenCorpus() string {
	random, text := seed.Stream(1, "uneven"), "id,label,year,lat,lon,text\n"
	for i := range 150 {
		class, words := min(i%4, 2), []string{"document"}
		for range 30 + 15*class + random.IntN(20) {
			words = append(words, fmt.Sprint("w", int(random.ExpFloat64()*float64(14+3*class))))
		}
		text += fmt.Sprintf("t%d,%c,%d,%v,%v,%s\n", i, 'a'+class, 1900+10*class+i%7, 46+float64(class), -float64(i%9)/2,
			strings.Join(words, " "))
	}
	return text
}

const exportedSpec = `corpora: {main: {path: c.csv, language: en, id: id, group: none}}
features: {words: {top: 40}}
experiments:
  scores: {kind: classify, seeds: [1, 2], folds: 3, show: [], models: [logistic, {kind: given, predictions: theirs.csv}]}
claims: [{text: The same., of: {experiment: scores, model: given}, above: chance}]
`

func exportTo(t *testing.T, args ...string) {
	t.Helper()
	if status, _, log := studytest.Command(t, append([]string{"export", "s.yaml", "--out", "out"}, args...)...); status != 0 {
		t.Fatal(log)
	}
}

func readRows(t *testing.T, path string) []studytest.Row {
	t.Helper()
	data, err := os.ReadFile(path)
	read, readErr := table.ReadCSV(bytes.NewReader(data))
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	return studytest.Select(t, read)
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestScikitLearnOnAnExportGivesOurPredictionsAndScores(t *testing.T) {
	python := testenv.Python(t)
	script, _ := filepath.Abs("testdata/elsewhere.py")
	studytest.Folder(t, map[string]string{"c.csv": unevenCorpus(), "s.yaml": exportedSpec})
	exportTo(t)
	if output, err := exec.Command(python, script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	tree := studytest.Run(t, "s.yaml")
	ours := map[string]studytest.Row{}
	for _, row := range studytest.Rows(t, tree, "scores/predictions.csv.gz", "model=logistic", "classes=a+b+c") {
		ours[row["seed"].Text+row["document"].Text] = row
	}
	theirs := readRows(t, "theirs.csv")
	for _, row := range theirs {
		own := ours[row["seed"].Text+row["document"].Text]
		if own["predicted"] != row["predicted"] || !(own["probability"].Float() >= 0.33) {
			t.Errorf("scikit-learn has %v, and we %v", row, own)
		}
	}
	logistic := studytest.Rows(t, tree, "scores/summary.csv", "model=logistic", "classes=a+b+c", "metric=f1")[0]
	given := studytest.Rows(t, tree, "scores/summary.csv", "model=given", "metric=f1")
	for _, column := range []string{"mean", "sd", "low", "high"} {
		if len(given) != 1 || len(theirs) != len(ours) || given[0][column] != logistic[column] {
			t.Errorf("%d given predictions score %v, and our %d %v", len(theirs), given, len(ours), logistic)
		}
	}
	studytest.Rows(t, tree, "scores/comparisons.csv", "other_model=given")
	if verdict := studytest.Rows(t, tree, "claims.csv")[0]["verdict"].Text; verdict == "untested" {
		t.Error("the claim picks no rows")
	}
}

// oracle answers each tested document of an export with some of its own columns.
func oracle(t *testing.T, header string, columns ...string) string {
	documents, text := readRows(t, "out/documents.csv"), "seed,fold,document,"+header+"\n"
	for _, row := range readRows(t, "out/folds.csv") {
		if row["fold"].Text == "0" {
			continue
		}
		text += row["seed"].Text + "," + row["fold"].Text + "," + row["document"].Text
		for _, column := range columns {
			text += "," + documents[int(row["row"].Float())-1][column].Text
		}
		text += "\n"
	}
	return text
}

func TestWrongPredictionsAreRefusedByName(t *testing.T) {
	studytest.Folder(t, map[string]string{"c.csv": unevenCorpus(), "s.yaml": exportedSpec})
	exportTo(t)
	right := oracle(t, "predicted", "label")
	line := strings.Split(right, "\n")[1]
	cells := strings.Split(line, ",")
	otherFold := map[bool]string{true: "2", false: "1"}[cells[1] == "1"]
	for _, c := range [][2]string{
		{strings.Replace(right, line+"\n", "", 1), "has no prediction under seed 1 for " + cells[2]},
		{right + line + "\n", cells[2] + " was predicted in line 2 already"},
		{right + "1,1,stranger,a\n", `"stranger" is no document`},
		{strings.Replace(right, line, "1,"+otherFold+","+cells[2]+",a", 1), "theirs.csv:2: " + cells[2] + " is predicted in fold " + otherFold},
		{strings.Replace(right, line, strings.Join(cells[:3], ",")+",z", 1), `"z" is predicted`},
		{strings.ReplaceAll(right, "\n2,", "\n7,"), "no predictions for seed 2"},
		{"document,predicted\nt0,a\n", "needs the columns seed and fold"},
		{"document,guess\nt0,a\n", "needs the columns document and predicted"},
	} {
		save(t, "theirs.csv", c[0])
		if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, c[1]) {
			t.Errorf("status %d, and no %q in\n%s", status, c[1], log)
		}
	}
	save(t, "theirs.csv", right)
	tree := studytest.Run(t, "s.yaml", "--set", "experiments.scores.curves={documents: [5, 10]}",
		"--set", "experiments.scores.show=[scores, confusion]")
	if got := studytest.Rows(t, tree, "scores/summary.csv", "model=given", "metric=f1"); len(got) != 1 || got[0]["mean"].Float() != 1 {
		t.Errorf("the true labels score %v", got)
	}
}

func TestGivenPredictionsForATestPartNeedNoFolds(t *testing.T) {
	studytest.Folder(t, map[string]string{"c.csv": unevenCorpus(), "theirs.csv": "document;predicted\ntest x;a\ntest y;a\ntest z;c\n",
		"test.csv": "id,label,text\nx,a,w1 w2 w3\ny,b,w4 w5 w6\nz,c,w7 w8 w9\n",
		"s.yaml": `corpora: {main: {train: c.csv, test: test.csv, language: en, id: id, group: none}}
experiments: {scores: {kind: classify, models: [{kind: given, name: tuned, predictions: theirs.csv}]}}`})
	got := studytest.Rows(t, studytest.Run(t, "s.yaml"), "scores/summary.csv", "model=tuned", "metric=accuracy")[0]
	if math.Abs(got["mean"].Float()-2.0/3) > 1e-3 {
		t.Errorf("two of three are right, and the score is %v", got)
	}
	save(t, "theirs.csv", "document,predicted\ntest x,a\ntest y,a\ntest z,c\ntrain t5,b\n")
	if _, _, log := studytest.Command(t, "run", "s.yaml"); !strings.Contains(log, "t5 is not in the test part") {
		t.Error(log)
	}
}

func TestGivenPredictionsServeEveryTarget(t *testing.T) {
	for _, c := range []struct{ corpus, kind, header, metric string }{
		{"number: year", "regress", "predicted", "mae"},
		{"place: {latitude: lat, longitude: lon}", "locate", "latitude,longitude", "mean-km"},
		{"number: year, covariates: [label], label: none", "regress", "predicted", "mae"},
	} {
		studytest.Folder(t, map[string]string{"c.csv": unevenCorpus(), "s.yaml": fmt.Sprintf(
			"corpora: {main: {path: c.csv, language: en, group: none, %s}}\n"+
				"experiments: {e: {kind: %s, seeds: [1, 2], folds: 3, models: [{kind: given, predictions: theirs.csv}]}}", c.corpus, c.kind)})
		exportTo(t)
		save(t, "theirs.csv", oracle(t, c.header, strings.Split(strings.Replace(c.header, "predicted", "number", 1), ",")...))
		tree := studytest.Run(t, "s.yaml")
		wrong := studytest.Rows(t, tree, "e/summary.csv", "metric="+c.metric)[0]["mean"].Float()
		if baseline := studytest.Rows(t, tree, "e/summary.csv", "metric=baseline")[0]["mean"].Float(); !(wrong < 1e-3) || !(baseline > 1) {
			t.Errorf("%s: the true values are %v off, and the baseline %v", c.kind, wrong, baseline)
		}
	}
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	studytest.Folder(t, map[string]string{"documents.csv": unevenCorpus(),
		"s.yaml": "corpora: {main: {path: documents.csv, language: en, id: id, group: none}}\nexperiments: {sizes: {kind: describe}}"})
	if status, _, log := studytest.Command(t, "export", "s.yaml", "--out", "."); status != 2 || !strings.Contains(log, "no export wrote it") {
		t.Errorf("status %d: %s", status, log)
	}
	exportTo(t)
	save(t, "out/mine.csv", "kept")
	exportTo(t, "--set", "features={letters: {of: chars}}")
	for name, want := range map[string]bool{"out/mine.csv": true, "out/features/letters.mtx": true, "out/features/words.mtx": false} {
		if _, err := os.Stat(name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
	if first := readRows(t, "out/documents.csv")[1]; first["document"].Text != "t1" || first["year"].Text != "1911" {
		t.Errorf("the fields of t1 are %v", first)
	}
}

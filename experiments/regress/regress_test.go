package regress_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// letter returns a synthetic text in which `thou` gives way to `you` as the time goes from 0 to 1.
func letter(name string, words int, time float64) string {
	random, text := seed.Stream(1, name), ""
	for i := range words {
		switch draw := 5 * random.Float64(); {
		case draw < time:
			text += "you"
		case draw < 1:
			text += "thou"
		default:
			text += fmt.Sprintf("w%c%c", 'a'+random.IntN(6), 'a'+random.IntN(10))
		}
		text += map[bool]string{true: ". W", false: " "}[i%10 == 9]
	}
	return strings.ReplaceAll(strings.ReplaceAll(text+"end", "Wthou", "Thou"), "Wyou", "You")
}

// letters returns a table of texts from 1900 to 1999. Verse is earlier than prose, and each year is an era.
func letters(name string, count int, time func(year int) float64) string {
	rows := "text,year,genre,era\n"
	for i := range count {
		year := i * 100 / count
		rows += fmt.Sprintf("%s,%d,%s,e%d\n", letter(fmt.Sprint(name, i), 400, time(year)), 1900+year, []string{"verse", "prose"}[year/50], year)
	}
	return rows
}

func steady(year int) float64 { return float64(year) / 100 }

const spec = `
corpora:
  main: {path: train.csv, language: en, text: text, number: year, group: none}
experiments:
  date: {kind: regress, seeds: [1], show: []}
`

func metric(t *testing.T, tree *results.Tree, features, name string) float64 {
	t.Helper()
	return studytest.Rows(t, tree, "date/summary.csv", "features="+features, "metric="+name)[0]["mean"].Float()
}

func TestAChangeDatesTexts(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": letters("known", 100, steady)})
	tree := studytest.Run(t, "spec.yaml", "--set", "experiments.date.show=[scores, predicted, weights]", "--set", "experiments.date.by=[genre]")
	// The median misses years that lie evenly in a century by 25.
	mae, baseline := metric(t, tree, "words", "mae"), metric(t, tree, "words", "baseline")
	if mae > 12 || math.Abs(baseline-25) > 1 || metric(t, tree, "words", "chance-p") > 1e-4 { // perfect predictions would give about 1e-6
		t.Errorf("the error is %v against %v, with p = %v", mae, baseline, metric(t, tree, "words", "chance-p"))
	}
	studytest.Rows(t, tree, "date/weights.csv", "class=higher", "feature=you", "rank=1")
	studytest.Rows(t, tree, "date/weights.csv", "class=lower", "feature=thou", "rank=1")
	parts := studytest.Rows(t, tree, "date/by.csv", "field=genre", "metric=mae", "documents=50")
	if len(parts) != 2 || math.Abs((parts[0]["mean"].Float()+parts[1]["mean"].Float())/2-mae) > 1e-4 {
		t.Errorf("the genres' errors do not add up to %v: %v", mae, parts)
	}
	if !tree.Has("figures/date-predicted.svg") {
		t.Error("predicted is not drawn against true")
	}
}

func TestCovariatesLeaveNothingOfWhatGoesWithThem(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": letters("known", 100, func(year int) float64 { return float64(year / 50) })})
	tree := studytest.Run(t, "spec.yaml", "--set", "corpora.main.covariates=[genre]")
	with, without := metric(t, tree, "words", "chance-p"), metric(t, tree, "words [without covariates]", "chance-p")
	if with < 0.05 || without > 0.001 {
		t.Errorf("p is %v with the genre held constant, and %v without", with, without)
	}
	if baseline := metric(t, tree, "words", "baseline"); math.Abs(baseline-12.5) > 1 {
		t.Errorf("each genre's median misses by %v", baseline)
	}
	tree = studytest.Run(t, "spec.yaml", "--set", "corpora.main.covariates=[era]")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "nothing to compare") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestPredictGivesAShortTextAWiderInterval(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": letters("known", 400, steady),
		"long.txt": letter("long", 2000, 0.8), "short.txt": letter("short", 50, 0.8), "foreign.txt": "Ganz andere Worte stehen hier."})
	status, out, log := studytest.Command(t, "predict", "spec.yaml", "long.txt", "short.txt", "foreign.txt", "--format", "csv")
	answer, err := table.ReadCSV(strings.NewReader(out))
	if status != 0 || err != nil {
		t.Fatal(status, err, log)
	}
	rows := studytest.Select(t, answer)
	for _, row := range rows[:2] {
		if !(row["low"].Float() < 1980 && 1980 < row["high"].Float()) {
			t.Errorf("the interval misses 1980: %v", row)
		}
	}
	width := func(row studytest.Row) float64 { return row["high"].Float() - row["low"].Float() }
	if width(rows[0]) > 50 || width(rows[1]) < 1.3*width(rows[0]) || rows[2]["number"].Text != "" || rows[2]["note"].Text == "" {
		t.Errorf("the answer is\n%s", out)
	}
}

// Few texts take the dual's path, and many the primal's.
func TestPredictionsAreScikitLearns(t *testing.T) {
	python := testenv.Python(t)
	script, _ := filepath.Abs("testdata/peer.py")
	for _, count := range []int{30, 300} {
		studytest.Folder(t, map[string]string{"train.csv": letters("known", count, steady), "test.csv": letters("new", 20, steady),
			"spec.yaml": strings.Replace(spec, "path: train.csv", "train: train.csv, test: test.csv", 1)})
		printed, err := exec.CommandContext(t.Context(), python, script).Output()
		var want []float64
		if err != nil || json.Unmarshal(printed, &want) != nil {
			t.Fatal(err, string(printed))
		}
		tree := studytest.Run(t, "spec.yaml", "--set", "experiments.date.models={kind: ridge, alpha: 0.5}")
		for i, row := range studytest.Rows(t, tree, "date/predictions.csv.gz") {
			if !(math.Abs(row["predicted"].Float()-want[i]) < 0.002) {
				t.Errorf("%d texts: predicted %v, and scikit-learn %v", count, row["predicted"].Text, want[i])
			}
		}
	}
}

// Ridge regression in scikit-learn misses by 13.1 years, and the median year by 19.5.
func TestEnglishNovelsAreDated(t *testing.T) {
	novels := testenv.Data(t, "eltec-excerpts", "novels.csv.gz")
	studytest.Folder(t, map[string]string{"spec.yaml": "corpora: {main: {language: en, number: year, group: author}}\nexperiments: {date: {kind: regress}}"})
	tree := studytest.Run(t, "spec.yaml", "--set", "corpora.main.path="+novels)
	if mae, baseline := metric(t, tree, "words", "mae"), metric(t, tree, "words", "baseline"); mae > 14 || math.Abs(baseline-19.5) > 1 {
		t.Errorf("the error is %v years against %v", mae, baseline)
	}
}

func TestLengthAloneDatesNothing(t *testing.T) {
	rows := "text,year\n"
	for year := range 100 {
		rows += fmt.Sprintf("%s,%d\n", strings.TrimSuffix(letter(fmt.Sprint(year), 40+4*year, 0.5), "end"), 1900+year)
	}
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "train.csv": rows})
	tree := studytest.Run(t, "spec.yaml", "--set", "experiments.date.variants={whole: {lengths: whole}}")
	if even, whole := metric(t, tree, "words", "chance-p"), metric(t, tree, "words [whole]", "chance-p"); even < 0.05 || whole > 0.001 {
		t.Errorf("p is %v at equal lengths, and %v on whole texts", even, whole)
	}
}

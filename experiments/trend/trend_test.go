package trend_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// letters returns synthetic texts of 2,000 words, one a year from 1900. The word `up` gains one use a year, `down` loses one,
// `sudden` jumps in 1925, and `rhyme` marks verse, which is mostly early.
func letters(author func(year int) string) string {
	random, rows := seed.Stream(1, "letters"), "text,year,author,genre,era\n"
	for year := range 60 {
		verse := (year < 30) != (year%5 == 0)
		words := strings.Fields(strings.Repeat("up ", 40+year) + strings.Repeat("down ", 100-year) + strings.Repeat("sudden ", 10+50*min(1, year/25)))
		if verse {
			words = append(words, strings.Fields(strings.Repeat("rhyme ", 40+random.IntN(10)))...)
		}
		for len(words) < 2000 {
			words = append(words, fmt.Sprintf("w%c%c", 'a'+random.IntN(10), 'a'+random.IntN(20)))
		}
		genre := map[bool]string{true: "verse", false: "prose"}[verse]
		rows += fmt.Sprintf("%s,%d,%s,%s,e%d\n", strings.Join(seed.Shuffled(random, words), " "), 1900+year, author(year), genre, year)
	}
	return rows
}

const spec = `
corpora:
  main: {path: letters.csv, language: en, text: text, number: year, group: author}
experiments:
  change: {kind: trend, plot: []}
`

func folder(t *testing.T, author func(int) string) {
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "letters.csv": letters(author)})
}

func own(year int) string { return fmt.Sprint("author", year) }

func TestSlopesAndStepsAreFound(t *testing.T) {
	folder(t, own)
	tree := studytest.Run(t, "spec.yaml", "--set", "experiments.change.plot=[Up, nowhere]")
	// One use in 2,000 words is 5 in 10,000.
	for word, want := range map[string]float64{"up": 5, "down": -5} {
		row := studytest.Rows(t, tree, "change/trends.csv", "feature="+word, "significant=true", "step=")[0]
		if row["low"].Float() > want || row["high"].Float() < want || math.Abs(row["change"].Float()/want-1) > 0.05 {
			t.Errorf("%s should change by %v: %v", word, want, row)
		}
	}
	studytest.Rows(t, tree, "change/trends.csv", "feature=sudden", "step=1925")
	for _, row := range studytest.Rows(t, tree, "change/curves.csv", "feature=up") {
		if want := 5 * (row["number"].Float() - 1860); row["low"].Float() > want || row["high"].Float() < want {
			t.Errorf("the band misses %v: %v", want, row)
		}
	}
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "“nowhere” is not drawn") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestCovariatesExplainATrendAway(t *testing.T) {
	folder(t, own)
	tree := studytest.Run(t, "spec.yaml", "--set", "corpora.main.covariates=[genre]")
	studytest.Rows(t, tree, "change/trends.csv", "feature=up", "significant=true")
	if row := studytest.Rows(t, tree, "change/trends.csv", "feature=rhyme", "significant=false")[0]; !(row["p_corrected_without"].Float() < 0.05) {
		t.Errorf("without the genre, rhyme should fall: %v", row)
	}
	tree = studytest.Run(t, "spec.yaml", "--set", "corpora.main.covariates=[era]")
	studytest.Rows(t, tree, "change/trends.csv", "feature=up", "significant=", "change=")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "nothing to compare") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestGroupsAreTheUnits(t *testing.T) {
	folder(t, func(year int) string { return fmt.Sprint("author", year/30) })
	tree := studytest.Run(t, "spec.yaml")
	if row := studytest.Rows(t, tree, "change/trends.csv", "feature=sudden")[0]; row["significant"].Text == "true" {
		t.Errorf("an early author and a late one make a trend: %v", row)
	}
	folder(t, func(int) string { return "diarist" })
	tree = studytest.Run(t, "spec.yaml")
	studytest.Rows(t, tree, "change/trends.csv", "feature=up", "significant=true")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "is one group") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestACorpusWithoutANumberIsRefused(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": strings.Replace(spec, "number: year", "label: genre", 1), "letters.csv": letters(own)})
	if status, _, log := studytest.Command(t, "run", "spec.yaml"); status == 0 || !strings.Contains(log, "`number: year`") {
		t.Errorf("status %d: %s", status, log)
	}
}

// A rank correlation in SciPy, by authors and within genders, finds these among 49 of 1,000 words.
func TestEnglishNovelsChange(t *testing.T) {
	novels := testenv.Data(t, "eltec-excerpts", "novels.csv.gz")
	studytest.Folder(t, map[string]string{"spec.yaml": spec})
	tree := studytest.Run(t, "spec.yaml", "--set", "corpora.main.path="+novels, "--set", "corpora.main.covariates=[gender]")
	for word, sign := range map[string]float64{"pray": -1, "may": -1, "cannot": -1, "big": 1, "later": 1, "suddenly": 1} {
		if row := studytest.Rows(t, tree, "change/trends.csv", "feature="+word, "significant=true")[0]; row["change"].Float()*sign <= 0 {
			t.Errorf("%s goes the wrong way: %v", word, row)
		}
	}
}

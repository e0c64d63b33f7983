package describe_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// sentence returns so many synthetic words, out of 1,000.
func sentence(name string, words int) string {
	random, text := seed.Stream(1, name), ""
	for range words {
		text += fmt.Sprintf("W%c%c%c ", 'a'+random.IntN(10), 'a'+random.IntN(10), 'a'+random.IntN(10))
	}
	return strings.TrimSpace(text) + ". "
}

func partsSpec(keys string) string {
	return "corpora: {main: {path: t.csv, language: en, text: text, label: label, " + keys + "}}\nexperiments: {d: {kind: describe}}"
}

// B has each item three times over, and A once, with one word more.
func TestMoreVersionsAreNoSmallerVocabulary(t *testing.T) {
	for items, want := range map[int]float64{4: 1.0 / 256, 60: 0} { // of 4⁴ ways, only the real one gives A all the longer versions
		rows := "text,label,item\n"
		for item := range items {
			words := 5 + 7*item%30
			rows += fmt.Sprintf("%s,A,i%d\n", sentence(fmt.Sprint(item), words+1), item) + strings.Repeat(fmt.Sprintf("%s,B,i%d\n", sentence(fmt.Sprint(item), words), item), 3)
		}
		studytest.Folder(t, map[string]string{"t.csv": rows, "spec.yaml": partsSpec("pair: item")})
		tree := studytest.Run(t, "spec.yaml")
		mean := studytest.Rows(t, tree, "d/tests.csv", "metric=mean", fmt.Sprint("units=", items))[0]
		if math.Abs(mean["first"].Float()-mean["second"].Float()-1) > 1e-5 || math.Abs(mean["p"].Float()-want) > 1e-5 {
			t.Errorf("%d items: %v", items, mean)
		}
		ttr, whole := studytest.Rows(t, tree, "d/tests.csv", "metric=ttr")[0], studytest.Rows(t, tree, "d/statistics.csv", "metric=ttr")
		if math.Abs(ttr["first"].Float()-ttr["second"].Float()) > 2 || math.Abs(whole[0]["value"].Float()-whole[1]["value"].Float()) > 2 {
			t.Errorf("%d items: the ratios differ: %v, %v", items, ttr, whole)
		}
	}
}

// Four fifths of A are verse, whose sentences are ten words shorter than those of prose.
func TestCovariatesExplainSentenceLengthAway(t *testing.T) {
	rows := "text,label,genre,sex\n"
	for i := range 80 {
		verse := min(1, i/2%5) ^ i%2
		rows += fmt.Sprintf("%s,%c,g%d,s%d\n", sentence(fmt.Sprint(i), 20-10*verse+i/2%4), 'A'+i%2, verse, i%2)
	}
	studytest.Folder(t, map[string]string{"t.csv": rows, "genre.yaml": partsSpec("group: none, covariates: [genre]"), "sex.yaml": partsSpec("group: none, covariates: [sex]")})
	row := studytest.Rows(t, studytest.Run(t, "genre.yaml"), "tables/d-covariates.csv", "metric=mean")[0]
	if row["difference with"].Float() != 0 || row["p with"].Float() < 0.99 || row["difference without"].Float() != -6 || row["p without"].Float() > 1e-4 {
		t.Errorf("got %v", row)
	}
	tree := studytest.Run(t, "sex.yaml")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "nothing to compare") || tree.Has("d/tests.csv") {
		t.Errorf("the warnings are %s", warnings)
	}
}

package describe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

const spec = `
corpora:
  main: {path: texts.csv, language: en, text: text, label: label}
experiments:
  e: {kind: describe, permutations: 199}
`

func TestStatisticsOfAWorkedExample(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": spec, "texts.csv": "text,label\nThe cat sat. The dog sat on it.,A\nOne two.,B\n"})
	tree := studytest.Run(t, "s.yaml")
	for metric, want := range map[string]float64{"sentences": 2, "tokens": 8, "mean": 4, "std": 1, "ttr": 75} {
		if got := studytest.Rows(t, tree, "e/statistics.csv", "class=A", "metric="+metric)[0]["value"].Float(); got != want {
			t.Errorf("%s is %v, want %v", metric, got, want)
		}
	}
}

// Class A is five times the size of B and otherwise alike; C has longer sentences and more words.
func TestOnlyRealDifferencesAreSignificant(t *testing.T) {
	random, texts := seed.Stream(1), table.New("text", "label")
	for _, class := range []struct {
		label                string
		texts, length, types int
	}{{"A", 200, 10, 500}, {"B", 40, 10, 500}, {"C", 40, 16, 5000}} {
		for range class.texts {
			var words []string
			for range class.length + random.IntN(10) {
				words = append(words, fmt.Sprint("w", random.IntN(class.types)))
			}
			texts.Add(strings.Join(words, " "), class.label)
		}
	}
	studytest.Folder(t, map[string]string{"s.yaml": spec, "texts.csv": string(texts.CSV())})
	for _, row := range studytest.Rows(t, studytest.Run(t, "s.yaml"), "e/tests.csv") {
		if (row["p"].Float() <= 0.01) != strings.Contains(row["classes"].Text, "C") {
			t.Errorf("got %v", row)
		}
	}
}

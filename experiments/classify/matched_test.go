package classify_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

// filler returns 30 random words, of which about a third are the marker.
func filler(random *rand.Rand, marker string) string {
	words := make([]string, 30)
	for i := range words {
		words[i] = fmt.Sprintf("w%c%c", 'a'+random.IntN(6), 'a'+random.IntN(6))
		if marker != "" && random.IntN(3) == 0 {
			words[i] = marker
		}
	}
	return strings.Join(words, " ") + "."
}

// The classes word everything alike, but only A has the items on law, only B those on the sea, and C shares items with B alone.
func TestItemsWithoutAVersionInEachClassAreNoEvidence(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(1, 2)), "text,label,item\n"
	for item := range 400 {
		for _, label := range []string{"A", "B", "AB", "BC"}[item%4] {
			rows += fmt.Sprintf("%s,%c,%d\n", filler(random, []string{"law", "sea", "", "sea"}[item%4]), label, item)
		}
	}
	studytest.Folder(t, map[string]string{"items.csv": rows, "spec.yaml": `explorer: false
corpora: {main: {path: items.csv, language: en, pair: item}}
experiments:
  texts: {kind: classify, seeds: 1, folds: 4, show: [], permutations: 2}
  joined: {kind: classify, seeds: 1, folds: 4, show: [], documents: {tokens: 60}}`})
	tree := studytest.Run(t, "spec.yaml")
	for name, pairs := range map[string]float64{"texts": 100, "joined": 52} {
		tests := studytest.Rows(t, tree, name+"/summary.csv", "metric=chance-p")
		for _, row := range tests {
			if row["mean"].Float() < 0.01 || row["n"].Float() > pairs || row["n"].Float() < 0.9*pairs {
				t.Errorf("%s: %s has p = %s on %s units", name, row["classes"].Text, row["mean"].Text, row["n"].Text)
			}
		}
		if len(tests) != 2 {
			t.Errorf("%s has %d comparisons, where only A+B and B+C share items", name, len(tests))
		}
	}
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "A+C: too few pairs") {
		t.Errorf("the warnings are %s", warnings)
	}
}

// Four in five texts of A are poems, and one in five of B. C wrote plays alone. Only the genre shows in the words.
func TestCovariatesHoldForDeltaAndForClaims(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(3, 4)), "text,label,genre\n"
	for i := range 300 {
		label, genre := "ABC"[i%3], "prose"
		if label == 'C' {
			genre = "play"
		} else if (i%5 == 0) == (label == 'B') {
			genre = "poem"
		}
		rows += fmt.Sprintf("%s,%c,%s\n", filler(random, genre), label, genre)
	}
	studytest.Folder(t, map[string]string{"texts.csv": rows, "spec.yaml": `explorer: false
corpora: {main: {path: texts.csv, language: en, group: none, covariates: [genre]}}
experiments:
  scores: {kind: classify, seeds: 1, folds: 4, show: [], sampling: all, models: cosine-delta, permutations: 1}
  swept: {kind: classify, seeds: 1, folds: 2, show: [], sweep: {weighting: [z-score, tf-idf]}}
claims:
  - {text: all, of: {experiment: scores}, below: 0.99}
  - {text: named, of: {experiment: scores, features: words, classes: A+C}, below: 0.99}
  - {text: comparable, of: {experiment: scores, classes: A+B}, below: 0.7}
  - {text: without, of: {experiment: scores, classes: A+B, features: "words [without covariates]"}, above: 0.6}`})
	tree := studytest.Run(t, "spec.yaml")
	studytest.Rows(t, tree, "tables/swept-sweep.csv", "of=words, logistic, A+B")
	for i, row := range studytest.Rows(t, tree, "claims.csv") {
		confounded := strings.Contains(row["evidence"].Text, "the covariates leave nothing to compare")
		if verdict := row["verdict"].Text; confounded != (i < 2) || (verdict == "holds") == confounded {
			t.Errorf("claim %d: %s: %s", i+1, verdict, row["evidence"].Text)
		}
	}
}

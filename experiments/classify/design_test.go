package classify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

const givenSpec = `
corpora:
  main: {train: train.csv, test: test.csv, language: en}
experiments:
  e: {kind: classify, seeds: [1], show: []}
`

// batch is some texts of one class. Every third word starts with its marker, if it has one.
type batch struct {
	label, marker string
	texts, words  int
}

func madeUp(name string, batches ...batch) string {
	random, file := seed.Stream(1, name), table.New("text", "label")
	for _, b := range batches {
		for range b.texts {
			words := make([]string, b.words)
			for i := range words {
				if words[i] = fmt.Sprint("w", random.IntN(100)); b.marker != "" && i%3 == 0 {
					words[i] = fmt.Sprint(b.marker, i)
				}
			}
			file.Add(strings.Join(words, " "), b.label)
		}
	}
	return string(file.CSV())
}

func TestAnyClassOfTwoTextsCanBeCrossValidated(t *testing.T) {
	for _, c := range []struct {
		first, second int
		folds         string
		want          int
	}{{2, 2, "10", 4}, {5, 5, "10", 10}, {9, 9, "10", 10}, {8, 8, "16", 16}, {7, 7, "each", 14}} {
		studytest.Folder(t, map[string]string{"s.yaml": tableSpec, "texts.csv": madeUp("", batch{"A", "aye", c.first, 60}, batch{"B", "bee", c.second, 60})})
		tree := studytest.Run(t, "s.yaml", "--set", "experiments.e.seeds=[1]", "--set", "experiments.e.folds="+c.folds)
		folds := map[string]bool{}
		for _, row := range studytest.Rows(t, tree, "e/predictions.csv.gz") {
			folds[row["fold"].Text] = true
		}
		if f1 := studytest.Rows(t, tree, "e/summary.csv", "metric=f1")[0]; len(folds) != c.want || f1["high"].Float()-f1["low"].Float() < 0.05 {
			t.Errorf("%+v gave %d folds and %v", c, len(folds), f1)
		}
	}
}

func TestAClassMayLackFromEitherPart(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": givenSpec,
		"train.csv": madeUp("train", batch{"A", "aye", 20, 60}, batch{"B", "bee", 20, 60}, batch{"C", "sea", 20, 60}),
		"test.csv":  madeUp("test", batch{"A", "aye", 2, 60}, batch{"B", "bee", 2, 60}, batch{"D", "dee", 3, 60})})
	if _, _, log := studytest.Command(t, "run", "s.yaml"); !strings.Contains(log, "D (3 texts)") || !strings.Contains(log, "has no text of C") {
		t.Errorf("the warnings are %s", log)
	}
	tree, predicted := studytest.Run(t, "s.yaml"), ""
	for _, row := range studytest.Rows(t, tree, "e/predictions.csv.gz", "classes=A+B+C") {
		predicted += row["predicted"].Text
	}
	if scored := studytest.Rows(t, tree, "e/summary.csv", "metric=f1"); predicted != "AABB" || len(scored) != 2 {
		t.Errorf("predicted %s, and scored %v", predicted, scored)
	}
}

func TestAGivenTestPartGetsTheScoreOfLengthAlone(t *testing.T) {
	for words, want := range map[int]int{20: 0, 90: 1} {
		studytest.Folder(t, map[string]string{"s.yaml": givenSpec,
			"train.csv": madeUp("train", batch{"A", "", 30, 20}, batch{"B", "", 30, words}),
			"test.csv":  madeUp("test", batch{"A", "", 30, 20}, batch{"B", "", 30, words})})
		file, err := studytest.Run(t, "s.yaml").Read("e/summary.csv")
		if got := strings.Count(string(file), "length-f1,1,"); err != nil || got != want {
			t.Errorf("20 against %d words gave %s, %v", words, file, err)
		}
	}
}

// A model that calls everything A has an F1 of 2·0.9/1.9 for A and 0 for B, and knows nothing.
func TestChanceFollowsThePredictions(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": givenSpec,
		"train.csv": madeUp("train", batch{"A", "aye", 20, 60}, batch{"B", "bee", 20, 60}),
		"test.csv":  madeUp("test", batch{"A", "aye", 45, 60}, batch{"B", "aye", 5, 60})})
	expectNear(t, "chance", summary(t, studytest.Run(t, "s.yaml"), "metric=chance"), 0.9/1.9, 1e-5)
}

func TestFilesOfManyClassesStaySmall(t *testing.T) {
	var batches []batch
	for class := range 50 {
		batches = append(batches, batch{fmt.Sprintf("c%02d", class), fmt.Sprint("m", class), 3, 30})
	}
	studytest.Folder(t, map[string]string{"s.yaml": tableSpec, "texts.csv": madeUp("", batches...)})
	tree := studytest.Run(t, "s.yaml", "--set", "experiments.e={kind: classify, classes: [all], seeds: [1], folds: 3, show: []}")
	if rows := studytest.Rows(t, tree, "e/confusion.csv", "classes=c00 to c49 (50 classes)"); len(rows) > 150 {
		t.Errorf("150 texts gave %d rows", len(rows))
	}
}

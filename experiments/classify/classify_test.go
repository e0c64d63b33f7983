package classify_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

const plantedSpec = `
corpora:
  en: {synthetic: {}, language: en}
  fr: {synthetic: {}, language: fr, aligned: en}
features:
  words: {top: 200}
experiments:
  e: {kind: classify, classes: [all], seeds: [1, 2], show: []}
`

const tableSpec = `
corpora:
  main: {path: texts.csv, language: en, text: text, label: label}
experiments:
  e: {kind: classify, show: []}
`

func summary(t *testing.T, tree *results.Tree, conditions ...string) float64 {
	t.Helper()
	return studytest.Rows(t, tree, "e/summary.csv", conditions...)[0]["mean"].Float()
}

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f ± %v", what, got, want, tolerance)
	}
}

func TestPlantedMarkersAreFound(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": plantedSpec})
	tree := studytest.Run(t, "s.yaml", "--set", "experiments.e.permutations=19", "--set", "experiments.e.models=[logistic, svm, delta, cosine-delta]",
		"--set", "experiments.e.corpora=[en]", "--set", "experiments.e.folds=4")
	for _, model := range []string{"logistic", "svm", "delta", "cosine-delta"} {
		if f1 := summary(t, tree, "model="+model, "metric=f1"); f1 < 2./3 {
			t.Errorf("%s scores %.2f, less than twice chance", model, f1)
		}
		expectNear(t, model+"'s p", summary(t, tree, "model="+model, "metric=permutation-p"), 0.05, 0)
		expectNear(t, model+" with permuted labels", summary(t, tree, "model="+model, "metric=permuted-f1"), 1./3, 0.04)
		for class, label := range synthetic.Classes() {
			var top []string
			for _, row := range studytest.Rows(t, tree, "e/weights.csv", "model="+model, "class="+label)[:3] {
				top = append(top, row["feature"].Text)
			}
			if want := slices.Sorted(slices.Values(synthetic.Markers(class))); !slices.Equal(slices.Sorted(slices.Values(top)), want) {
				t.Errorf("%s ranks %q first for %s, want %q", model, top, label, want)
			}
		}
	}
}

func TestNothingPlantedScoresAtChance(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": plantedSpec})
	tree := studytest.Run(t, "s.yaml", "--set", "corpora.en.synthetic={strength: 0, speakers: 40, sentences: 10}", "--set", "experiments.e.corpora=[en]",
		"--set", "experiments.e.variants={eliminated: {}}", "--set", "features.words.select={keep: 10}")
	expectNear(t, "F1", summary(t, tree, "metric=f1"), summary(t, tree, "metric=chance"), 0.06)
}

func TestTranslationsShareDocumentsAndFolds(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": plantedSpec})
	tree := studytest.Run(t, "s.yaml", "--set", "documents={tokens: 300, shuffle: true}", "--set", "features.words.select={keep: 20, on: en}",
		"--set", "features.words.of=chars")
	english, french := studytest.Rows(t, tree, "e/predictions.csv.gz", "corpus=en"), studytest.Rows(t, tree, "e/predictions.csv.gz", "corpus=fr")
	if !slices.EqualFunc(english, french, func(a, b studytest.Row) bool { return a["document"] == b["document"] && a["fold"] == b["fold"] }) {
		t.Error("the two corpora have different documents or folds")
	}
	list, err := tree.Read("e/selected/en-words-Coast+Hills+Plains.txt")
	if err != nil || strings.Count(string(list), "\n") != 20 {
		t.Errorf("the saved list is %q, %v", list, err)
	}
}

func TestLengthAloneScoresAtChance(t *testing.T) {
	english, _ := synthetic.Generate(synthetic.Settings{Speakers: 1, Texts: 200, Sentences: 66})
	texts := table.New("text", "label")
	for i, text := range english.Texts {
		length := []int{66, 44}[i%2]
		texts.Add(strings.Join(text.Sentences[:length], " "), fmt.Sprint("length ", length))
	}
	studytest.Folder(t, map[string]string{"s.yaml": tableSpec, "texts.csv": string(texts.CSV())})
	tree := studytest.Run(t, "s.yaml", "--set", "experiments.e.variants={paper: {weighting: log-entropy, lengths: whole}, even: {weighting: log-entropy}}")
	expectNear(t, "F1 at even lengths", summary(t, tree, "features=words [even]", "metric=f1"), 0.5, 0.08)
	expectNear(t, "the default's F1", summary(t, tree, "features=words", "metric=f1"), 0.5, 0.06)
	if f1 := summary(t, tree, "features=words [paper]", "metric=f1"); f1 < 0.65 {
		t.Errorf("log-entropy should learn the length, and scores %.2f", f1)
	}
}

func TestRecognisableGroupsWithIdleLabelsScoreAtChance(t *testing.T) {
	random, texts := seed.Stream(1), table.New("text", "label", "speaker")
	for speaker := range 120 {
		favourites := random.Perm(250)[:8]
		for range 2 + speaker%7 {
			var words []string
			for range 40 {
				words = append(words, fmt.Sprint("w", random.IntN(250), " w", favourites[random.IntN(8)]))
			}
			texts.Add(strings.Join(words, " "), "AB"[speaker%2:speaker%2+1], fmt.Sprint("s", speaker))
		}
	}
	studytest.Folder(t, map[string]string{"s.yaml": tableSpec, "texts.csv": string(texts.CSV())})
	expectNear(t, "F1 by group", summary(t, studytest.Run(t, "s.yaml", "--set", "corpora.main.group=speaker"), "metric=f1"), 0.5, 0.12)
	if f1 := summary(t, studytest.Run(t, "s.yaml", "--set", "corpora.main.group=none"), "metric=f1"); f1 < 0.9 {
		t.Errorf("without groups the speakers should leak, and F1 is %.2f", f1)
	}
}

func TestLearningCurvesRise(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": plantedSpec})
	tree := studytest.Run(t, "s.yaml", "--set", "experiments.e.corpora=[en]", "--set", "experiments.e.curves={tokens: [100, 800], documents: [3, 50]}")
	for _, curve := range []string{"tokens", "documents"} {
		if rows := studytest.Rows(t, tree, "e/curves.csv", "curve="+curve); rows[0]["high"].Float() >= rows[1]["low"].Float() {
			t.Errorf("the curve by %s does not rise: %v", curve, rows)
		}
	}
}

func TestPredictNamesUnseenTextsAndTheirMarkers(t *testing.T) {
	unseen, _ := synthetic.Generate(synthetic.Settings{Seed: 2, Speakers: 1, Texts: 1, Sentences: 300, Strength: 0.15})
	files := map[string]string{"s.yaml": plantedSpec, "foreign": "Ez egy hosszabb magyar mondat, amelyet senki sem fordított le."}
	for _, text := range unseen.Texts {
		files[text.Label] = strings.Join(text.Sentences, " ")
	}
	studytest.Folder(t, files)
	status, out, log := studytest.Command(t, "predict", "s.yaml", "Plains", "foreign", "Coast", "Hills", "--format", "csv", "--set", "documents.tokens=500")
	answer, err := table.ReadCSV(strings.NewReader(out))
	if status != 0 || err != nil {
		t.Fatal(status, err, log)
	}
	for class, label := range synthetic.Classes() {
		row := studytest.Select(t, answer, "file="+label)[0]
		named := slices.ContainsFunc(synthetic.Markers(class), func(marker string) bool { return strings.Contains(row["evidence"].Text, marker+" (more)") })
		if row["label"].Text != label || row["probability"].Float() < 0.7 || !named {
			t.Errorf("got %v", row)
		}
	}
	if row := studytest.Select(t, answer, "file=foreign")[0]; row["label"].Text != "" || !strings.Contains(row["note"].Text, "another language") {
		t.Errorf("a text without features gave %v and %q", row, log)
	}
}

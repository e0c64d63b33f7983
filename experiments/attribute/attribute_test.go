package attribute_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/pkg/table"
)

const syntheticSpec = `
corpora: {en: {synthetic: {seed: 1, speakers: 6, disputed: true}, language: en}}
features: {function-words: {lexicon: function-words}}
experiments: {e: {kind: attribute, window: 1500}}`

func predict(t testing.TB, args ...string) *table.Table {
	t.Helper()
	status, out, log := studytest.Command(t, append([]string{"predict", "s.yaml", "--format", "csv"}, args...)...)
	answer, err := table.ReadCSV(strings.NewReader(out))
	if status != 0 || err != nil {
		t.Fatal(status, err, log)
	}
	return answer
}

func TestThePlantedHandsAreFound(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": syntheticSpec})
	tree := studytest.Run(t, "s.yaml")
	studytest.Rows(t, tree, "e/verdicts.csv", "file=synthetic-one-hand", "label=Plains")
	if scores, err := tree.Table("e/impostors.csv"); err != nil || len(scores.Rows) > 0 {
		t.Errorf("three classes are too few impostors, and gave %v, %v", scores, err)
	}
	text := synthetic.Disputed(synthetic.Default(), "en")[1]
	rows := studytest.Rows(t, tree, "e/stretches.csv", "file="+text.ID)
	if len(rows) != 3 || len(studytest.Rows(t, tree, "e/stretches.csv", "file=synthetic-one-hand")) != 1 {
		t.Fatalf("got %v", rows)
	}
	for i, label := range []string{"Coast", "Hills", "Coast"} {
		seam := len(strings.Fields(strings.Join(text.Sentences[:(i+1)*len(text.Sentences)/3], " ")))
		if rows[i]["label"].Text != label || math.Abs(rows[i]["to"].Float()-float64(seam)) > 1500 {
			t.Errorf("got %v, want %s up to word %d", rows[i], label, seam)
		}
	}
}

func TestAnotherSeedIsNoiseAndOtherCandidatesAChange(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": syntheticSpec})
	for out, set := range map[string]string{"a": "seed=1", "b": "seed=2", "c": "candidates=[Coast, Hills]"} {
		if status, _, log := studytest.Command(t, "run", "s.yaml", "--out", out, "--set", "experiments.e."+set, "--set", "experiments.e.window=100000"); status != 0 {
			t.Fatal(log)
		}
	}
	for other, want := range map[string]int{"b": 0, "c": 1} {
		if status, out, _ := studytest.Command(t, "diff", "a", other); status != want {
			t.Errorf("diff with %s gave %d:\n%s", other, status, out)
		}
	}
}

func TestWithheldLabelsHaveTheirReasons(t *testing.T) {
	english, french := synthetic.Generate(synthetic.Settings{Seed: 9, Speakers: 1, Texts: 1, Sentences: 20, Strength: 0.15})
	studytest.Folder(t, map[string]string{"s.yaml": syntheticSpec, "brief": "Perhaps the.", "featureless": "* * *",
		"french": strings.Join(french.Texts[0].Sentences, " "), "ordinary": strings.Join(english.Texts[0].Sentences, " ")})
	reasons := map[string]string{"brief": "fewer than 5 words", "featureless": "none of the features", "french": "another language", "ordinary": "assumes one of the classes"}
	files := []string{"brief", "featureless", "french", "ordinary"}
	open, closed := predict(t, files...), predict(t, append(files, "--closed")...)
	for file, reason := range reasons {
		row := studytest.Select(t, open, "file="+file)[0]
		if labelled := row["label"].Text+row["probability"].Text != ""; labelled != (file == "ordinary") || !strings.Contains(row["note"].Text, reason) {
			t.Errorf("got %v, want %q", row, reason)
		}
		if row := studytest.Select(t, closed, "file="+file)[0]; row["label"].Text == "" || !(row["probability"].Float() < 0.5 || file == "ordinary") {
			t.Errorf("--closed gave %v", row)
		}
	}
	if alone, among := studytest.Select(t, predict(t, "ordinary"))[0], studytest.Select(t, open, "file=ordinary")[0]; alone["probability"] != among["probability"] {
		t.Errorf("alone it gets %v, and among others %v", alone, among)
	}
}

func TestOneTextAClassGivesACautiousProbability(t *testing.T) {
	files := map[string]string{"s.yaml": "corpora: {en: {path: texts, language: en}}\nfeatures: {f: {lexicon: function-words}}\nexperiments: {e: {kind: attribute}}",
		"q.txt": strings.Join(synthetic.Disputed(synthetic.Default(), "en")[0].Sentences, " ")}
	english, _ := synthetic.Generate(synthetic.Settings{Seed: 1, Speakers: 1, Texts: 1, Sentences: 900, Strength: 0.15})
	for _, text := range english.Texts {
		files["texts/"+text.Label+"/only.txt"] = strings.Join(text.Sentences, " ")
	}
	studytest.Folder(t, files)
	if row := studytest.Select(t, predict(t, "q.txt"), "label=Plains")[0]; !strings.Contains(row["note"].Text, "rough") || !(row["probability"].Float() < 0.8) {
		t.Errorf("got %v", row)
	}
	if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, "`disputed: FOLDER`") {
		t.Errorf("without disputed texts, run gave %d: %s", status, log)
	}
}

func TestEachRowAndLineGetsOneRowInOrder(t *testing.T) {
	english, _ := synthetic.Generate(synthetic.Settings{Seed: 9, Speakers: 1, Texts: 1, Sentences: 30, Strength: 0.6})
	line := func(class int) string { return strings.Join(english.Texts[class].Sentences, " ") }
	studytest.Folder(t, map[string]string{"s.yaml": syntheticSpec, "lines.txt": line(2) + "\n\n" + line(0) + "\n" + line(2) + "\n",
		"rows.tsv": "id\ttext\n1\t" + line(2) + "\n2\t\n3\t" + line(0) + "\n4\t" + line(2) + "\n"})
	for _, args := range [][]string{{"lines.txt", "--unit", "line"}, {"rows.tsv"}} {
		var labels []string
		for _, row := range studytest.Select(t, predict(t, append(args, "--set", "experiments.e.models=[cosine-delta, svm]")...)) {
			labels = append(labels, row["label"].Text)
		}
		if want := []string{"Plains", "", "Coast", "Plains"}; !slices.Equal(labels, want) {
			t.Errorf("%s gave %q, want %q", args, labels, want)
		}
	}
}

func TestAnEmptyFileAndAKnownTextKeepTheirRows(t *testing.T) {
	english, _ := synthetic.Generate(synthetic.Settings{Seed: 1, Speakers: 2, Texts: 1, Sentences: 100, Strength: 0.6})
	files := map[string]string{"s.yaml": "corpora: {en: {path: texts, language: en}}\nfeatures: {f: {top: 100}}\nexperiments: {e: {kind: attribute}}", "empty.txt": ""}
	var known string
	for i, text := range english.Texts {
		known = fmt.Sprintf("texts/%s/%d.txt", text.Label, i)
		files[known] = strings.Join(text.Sentences, " ")
	}
	studytest.Folder(t, files)
	rows := studytest.Select(t, predict(t, "empty.txt", known))
	if len(rows) != 2 || rows[0]["label"].Text != "" || !strings.Contains(rows[1]["note"].Text, "not trained on this text") {
		t.Errorf("got %v", rows)
	}
}

func TestAForeignStretchNamesNobody(t *testing.T) {
	english, french := synthetic.Generate(synthetic.Settings{Seed: 1, Speakers: 2, Texts: 1, Sentences: 300, Strength: 0.6})
	other, _ := synthetic.Generate(synthetic.Settings{Seed: 9, Speakers: 1, Texts: 1, Sentences: 400, Strength: 0.6})
	files := map[string]string{"s.yaml": "corpora: {en: {path: texts, language: en, disputed: asked}}\nfeatures: {f: {top: 100}}\nexperiments: {e: {kind: attribute}}",
		"asked/mixed.txt": strings.Join(slices.Concat(other.Texts[0].Sentences, french.Texts[0].Sentences[:150]), " ")}
	for i, text := range english.Texts {
		if text.Label != "Plains" { // two classes set no threshold, so only its language can refuse a stretch
			files[fmt.Sprintf("texts/%s/%d.txt", text.Label, i)] = strings.Join(text.Sentences, " ")
		}
	}
	studytest.Folder(t, files)
	tree := studytest.Run(t, "s.yaml")
	if rows := studytest.Rows(t, tree, "e/stretches.csv"); len(rows) != 2 || rows[0]["label"].Text != other.Texts[0].Label || rows[1]["label"].Text != "" {
		t.Errorf("got %v", rows)
	}
}

// A word gives the class away in the training and test parts, and in three of four development texts.
func TestTheDevelopmentPartSetsTheProbability(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(class int) string {
		words := []string{[]string{"aye", "yes"}[class]}
		for range 7 {
			words = append(words, string(rune('a'+random.IntN(26)))+"o")
		}
		return strings.Join(words, " ")
	}
	rows := "part,label,text\n"
	for _, part := range []string{"train", "dev", "test"} {
		for i := range 400 {
			shown := i % 2
			if part == "dev" && i%8 < 2 {
				shown = 1 - shown
			}
			rows += fmt.Sprintf("%s,%c,%s\n", part, 'A'+i%2, text(shown))
		}
	}
	studytest.Folder(t, map[string]string{"texts.csv": rows, "q.txt": text(0), "s.yaml": "corpora: {en: {path: texts.csv, part: part, language: en}}\n" +
		"features: {f: {top: all}}\nexperiments: {e: {kind: classify, models: [naive-bayes], weighting: counts}}"})
	if row := studytest.Select(t, predict(t, "q.txt"), "label=A")[0]; math.Abs(row["probability"].Float()-0.75) > 0.1 {
		t.Errorf("got %v, want a probability near 0.75", row)
	}
}

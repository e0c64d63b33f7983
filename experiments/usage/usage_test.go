package usage_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const spec = `name: test
corpora:
  en: {path: texts.csv, language: en, text: text, label: label, group: group}
experiments:
  shifts: {kind: usage, classes: [[Coast, Hills]], seeds: [1, 2], deals: 4}
`

// folder holds the spec and the synthetic corpus, in which Hills swaps lunch and dinner.
func folder(t *testing.T, change func(*corpus.Text)) {
	texts, _ := synthetic.Generate(synthetic.Default())
	file := table.New("text", "label", "group")
	for _, text := range texts.Texts {
		if text.Sentences = []string{strings.Join(text.Sentences, " ")}; change != nil {
			change(&text)
		}
		file.Add(text.Sentences[0], text.Label, text.Group)
	}
	studytest.Folder(t, map[string]string{"spec.yaml": spec, "texts.csv": string(file.CSV())})
}

func run(t *testing.T, settings ...string) *results.Tree {
	t.Helper()
	return studytest.Run(t, arguments(settings)...)
}

func arguments(settings []string) []string {
	args := []string{"spec.yaml"}
	for _, setting := range settings {
		args = append(args, "--set", "experiments.shifts."+setting)
	}
	return args
}

func significant(t *testing.T, tree *results.Tree) map[string]string {
	found := map[string]string{}
	for _, row := range studytest.Rows(t, tree, "shifts/words.csv") {
		if row["significant"].Text == "true" {
			found[row["word"].Text] = row["neighbour"].Text
		}
	}
	return found
}

func TestFindsASwapAndAReplacementAndQuotesThem(t *testing.T) {
	folder(t, func(text *corpus.Text) {
		if text.Label == "Hills" {
			text.Sentences[0] = strings.ReplaceAll(text.Sentences[0], "boat", "skiff")
		}
	})
	tree := run(t, "look-up=[{from: Coast, to: Hills, pairs: [[Lunch, dinner], [horse, wall], [horse, zebra]]}]")
	found := significant(t, tree)
	for word, want := range map[string]string{"lunch": "dinner", "dinner": "lunch", "boat": "skiff", "skiff": "boat"} {
		if found[word] != want {
			t.Errorf("%s goes with %q, want %s", word, found[word], want)
		}
	}
	studytest.Rows(t, tree, "shifts/words.csv", "word=skiff", "variety=Hills", "evidence=absence", "other_count=0")
	studytest.Rows(t, studytest.Run(t, "spec.yaml", "--set", "quotations=true"), "tables/shifts-concordance.csv", "word=skiff", "variety=Hills")
	for expected, verdict := range map[string]string{"dinner": "yes", "wall": "no", "zebra": "too rare"} {
		studytest.Rows(t, tree, "tables/shifts-look-up.csv", "expected="+expected, "recurs="+verdict)
	}
	if tree.Has("tables/shifts-concordance.csv") {
		t.Error("the corpus is quoted although quotations are off")
	}
	overlap := studytest.Rows(t, run(t, "method=overlap"), "shifts/words.csv", "method=overlap", "evidence=contexts")
	if top := []string{overlap[0]["word"].Text, overlap[1]["word"].Text}; !slices.Contains(top, "lunch") || !slices.Contains(top, "dinner") {
		t.Errorf("neighbour overlap ranks %q first", top)
	}
}

func TestEachOfManyClassesMeetsTheRest(t *testing.T) {
	texts := 0
	folder(t, func(text *corpus.Text) {
		if text.Group = ""; text.Label != "Hills" {
			text.Label, texts = fmt.Sprint("Town ", texts%10), texts+1
		}
	})
	if err := os.WriteFile("spec.yaml", []byte(strings.NewReplacer(" classes: [[Coast, Hills]],", "", ", group: group", ", group: none").Replace(spec)), 0o666); err != nil {
		t.Fatal(err)
	}
	tree := run(t, "seeds=[1]", "deals=3", "dimensions=32", "epochs=5", "look-up=[{from: Town 1, to: Hills, pairs: [[lunch, dinner]]}]")
	if pairs := studytest.Rows(t, tree, "shifts/pairs.csv"); len(pairs) != 11+1 {
		t.Errorf("%d comparisons, want one for each class and one for the look-up", len(pairs))
	}
	found := studytest.Rows(t, tree, "shifts/words.csv", "classes=Hills+the rest", "significant=true")
	if words := slices.Sorted(slices.Values([]string{found[0]["word"].Text, found[len(found)-1]["word"].Text})); len(found) != 2 || fmt.Sprint(words) != "[dinner lunch]" {
		t.Errorf("Hills differs from the rest in %v", found)
	}
	studytest.Rows(t, tree, "tables/shifts-look-up.csv", "from=Town 1", "expected=dinner")
}

func TestASpeakersOwnWordIsNoFinding(t *testing.T) {
	folder(t, func(text *corpus.Text) {
		if strings.HasSuffix(text.Group, "Coast synthetic speaker 3") {
			text.Sentences[0] = strings.NewReplacer("boat", "skiff", "horse", "wall", "wall", "horse").Replace(text.Sentences[0])
		}
	})
	if found := significant(t, run(t, "classes=[[Coast, Plains]]")); len(found) > 0 {
		t.Errorf("found %v", found)
	}
}

func TestTwoGroupsASideAreNotTested(t *testing.T) {
	folder(t, func(text *corpus.Text) { text.Group = fmt.Sprint(text.Label, text.Group[len(text.Group)-1]%2) })
	tree := run(t)
	if row := studytest.Rows(t, tree, "shifts/words.csv", "rank=1", "p=", "significant=")[0]; !strings.Contains("lunch dinner", row["word"].Text) {
		t.Errorf("got %v", row)
	}
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "not tested") {
		t.Errorf("got the warnings %s", warnings)
	}
}

func TestPapersMethodIsTheSameForAnyJobs(t *testing.T) {
	var outputs []map[string]string
	for _, jobs := range []string{"1", "3"} {
		folder(t, nil)
		tree := studytest.Run(t, append(arguments([]string{"method=paper", "dimensions=16"}), "--jobs", jobs)...)
		for _, row := range studytest.Rows(t, tree, "shifts/words.csv", "method=paper") {
			if gap := row["similarity"].Float() - row["self_similarity"].Float() - row["score"].Float(); gap*gap > 4e-6 || row["word"] == row["neighbour"] {
				t.Errorf("got %v", row)
			}
		}
		studytest.Rows(t, tree, "shifts/pairs.csv", "deals=4")
		outputs = append(outputs, tree.Manifest.Outputs)
	}
	if !maps.Equal(outputs[0], outputs[1]) {
		t.Errorf("got %v and %v", outputs[0], outputs[1])
	}
}

func TestSavedVectorsCanBeStartedFrom(t *testing.T) {
	folder(t, nil)
	const name = "shifts/vectors/en/Hills.bin.gz"
	first := run(t, "save=bin.gz", "dimensions=12", "epochs=1")
	saved, err := first.Read(name)
	if err == nil {
		err = os.WriteFile(filepath.Base(name), saved, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	second := run(t, "save=bin.gz", "vectors=Hills.bin.gz", "epochs=1")
	if again, _ := second.Read(name); bytes.Equal(saved, again) {
		t.Error("the starting vectors changed nothing")
	}
	for tree, want := range map[*results.Tree]string{first: "Starting vectors: none", second: "with 12 dimensions, for 91 words"} {
		if notes := fmt.Sprint(tree.Manifest.Experiments[0].Notes); !strings.Contains(notes, want) {
			t.Errorf("the notes %s lack %q", notes, want)
		}
	}
}

func TestMistakesNameTheRemedy(t *testing.T) {
	folder(t, nil)
	for setting, want := range map[string]string{
		"method=papr":    "paper",
		"window=0":       "from 1 to 100",
		"deals=2":        "3",
		"fdr=5":          "such as 0.05",
		"min-count=9000": "lower min-count",
		"look-up=[{from: Coast, to: Hill, pairs: [[a, b]]}]": "Hills",
		"look-up=[{from: Coast, to: Hills, pairs: [[a]]}]":   "lorry",
	} {
		if status, _, log := studytest.Command(t, append([]string{"run"}, arguments([]string{setting})...)...); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%s: status %d, and %q lacks %q", setting, status, log, want)
		}
	}
}

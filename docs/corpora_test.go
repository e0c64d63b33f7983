package docs_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
)

// succeed runs a command line and returns all that it printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := studytest.Command(t, args...)
	if status != 0 {
		t.Fatalf("%s: status %d\n%s", args, status, stderr)
	}
	return stdout + stderr
}

func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDSLMLAsItIs(t *testing.T) {
	data := testenv.Data(t, "dsl-ml-2024", "EN")
	studytest.Folder(t, nil)
	expect(t, succeed(t, "init", data), "Part train: 2097 texts", "Part test: 599 texts", "Language: en")
	// The lines on which awk finds the same text in the two files.
	log := succeed(t, "run", "EN.yaml")
	for train, test := range map[int]int{37: 246, 101: 153, 553: 439, 703: 165, 1768: 286, 2021: 358} {
		expect(t, log, fmt.Sprintf("EN_train.tsv line %d = EN_dev.tsv line %d", train, test))
	}

	write(t, "folds.yaml", regexp.MustCompile(`(?m)^ *test:.*\n`).ReplaceAllString(read(t, "EN.yaml"), ""))
	tree := studytest.Run(t, "folds.yaml", "--only", "scores", "--set", "experiments.scores.features=chars")
	f1 := studytest.Rows(t, tree, "scores/summary.csv", "classes=EN-GB+EN-US", "metric=f1")[0]["mean"].Float()
	if t.Logf("macro F1 %.3f", f1); f1 < 0.79 {
		t.Error("the cross-validated score is below 0.79")
	}
}

// rows gives each class some short texts that end in a word of its own.
func rows(pattern string, sizes map[string]int) (table string) {
	for _, label := range []string{"Nörth", "all", "slip"} {
		for i := range sizes[label] {
			table += fmt.Sprintf(pattern, label, fmt.Sprintf("It was %d days since we saw the %s.", i, label))
		}
	}
	return table
}

func TestInitWritesASpecThatRuns(t *testing.T) {
	windows := strings.ReplaceAll("Corpus;\r\n;\r\nVariety;Text\r\n"+rows("%s;%s\r\n", map[string]int{"Nörth": 12, "all": 11, "slip": 2}), "ö", "\xf6")
	for name, c := range map[string]struct {
		files   map[string]string
		args    []string
		classes string
	}{
		"spreadsheet with a slip": {map[string]string{"my texts.csv": windows}, []string{"my texts.csv", "--encoding", "windows-1252"}, "Nörth+all"},
		"few rows":                {map[string]string{"a.jsonl": rows(`{"l1":%q,"essay":%q}`+"\n", map[string]int{"Nörth": 3, "slip": 9})}, []string{"a.jsonl"}, "Nörth+slip"},
		"inside the folder":       {map[string]string{"A_x.txt": "The one.", "A_y.txt": "The two.", "B_x.txt": "A one.", "B_y.txt": "A two."}, []string{"."}, "A+B"},
	} {
		t.Run(name, func(t *testing.T) {
			studytest.Folder(t, c.files)
			args := append([]string{"init", "--out", "study.yaml"}, c.args...)
			succeed(t, args...)
			run := []string{"run", "study.yaml", "--out", "out", "--set", "experiments.scores.show=[]"}
			expect(t, succeed(t, run...), c.classes)
			expect(t, succeed(t, run...), ", 0 to run")

			write(t, "study.yaml", "# edited")
			if status, _, log := studytest.Command(t, args...); status != 2 || read(t, "study.yaml") != "# edited" {
				t.Errorf("a second init gave status %d: %s", status, log)
			}
		})
	}
}

func TestELTeCByGender(t *testing.T) {
	data, example := testenv.Data(t, "eltec-eng"), blocks(read(t, "reference/corpora.md"), "yaml")[1]
	if lines := strings.Count(example, "\n"); lines >= 20 {
		t.Errorf("the spec has %d lines", lines)
	}
	studytest.Folder(t, map[string]string{"eltec.yaml": example})
	// Of the twelve novels here, the table dates only Carroll's before 1871.
	expect(t, succeed(t, "run", "eltec.yaml", "--base", filepath.Dir(data), "--set", "experiments.scores.show=[]"), "F+M", "without a text: 88",
		"for their reference-year: 1 (ENG18652_Carroll.xml")
}

func TestInitOnNovelsWritesStylometry(t *testing.T) {
	novels := map[string]string{}
	for i, name := range []string{"A_x", "A_y", "B_x", "B_y", "C_x", "disputed/who"} {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		var text strings.Builder
		for range 500 {
			for range 9 {
				fmt.Fprintf(&text, "w%d ", random.IntN(20+10*(i/2%2))+random.IntN(20))
			}
			text.WriteString("end.\n\n")
		}
		novels["novels/"+name+".txt"] = text.String()
	}
	studytest.Folder(t, novels)
	expect(t, succeed(t, "init", "novels"), "Disputed texts, never trained on: 1")
	spec := read(t, "novels.yaml")
	if expect(t, spec, "cull: 0.5", "measure: zeta"); strings.Contains(spec, "folds") {
		t.Error("the spec sets the folds")
	}
	tree := studytest.Run(t, "novels.yaml", "--only", "tree,who,zeta")
	studytest.Rows(t, tree, "who/verdicts.csv", "features=words")
	studytest.Rows(t, tree, "tree/distances.csv", "text=A_x", "other=A_y")
}

func TestATranslationIsAlignedWithItsOriginal(t *testing.T) {
	studytest.Folder(t, map[string]string{
		"a.csv": "label;en;fr\nA;It rains. We stay in.;Il pleut et nous restons.\nB;It snows, and we go out.;Il neige. Nous sortons.\n",
		"a.yaml": `corpora:
  en: {path: a.csv, language: en, text: en}
  fr: {path: a.csv, language: fr, text: fr, aligned: en}
experiments: {corpus: {kind: describe}}`,
	})
	expect(t, succeed(t, "run", "a.yaml"), "fr: Texts whose sentences were aligned with the original's by length: 2")
}

func TestProceedingsAndTheirReview(t *testing.T) {
	data, example := testenv.Data(t), blocks(read(t, "reference/proceedings.md"), "yaml")[0]
	studytest.Folder(t, map[string]string{"sittings.yaml": example})
	for _, name := range []string{"europarl", "meps", "geonames"} {
		if err := os.Symlink(data+"/"+name, name); err != nil {
			t.Fatal(err)
		}
	}
	studytest.Command(t, "run", "sittings.yaml", "--only", "no-such-experiment")
	if _, err := os.Stat("review.csv"); err == nil {
		t.Error("planning wrote the review")
	}
	first := studytest.Run(t, "sittings.yaml")
	studytest.Rows(t, first, "local/corpora/en/aligned.csv.gz", "sitting=ep-00-01-17", "speaker=Neil MacCORMICK (4548)", "variety=Scotland")
	studytest.Rows(t, first, "corpora/en/speakers.csv", "birthplace=Tredegar", "variety=")

	answered := regexp.MustCompile(`(?m)Tredegar.*$`).ReplaceAllString(read(t, "review.csv"), "${0}Wales")
	write(t, "review.csv", answered)
	second := studytest.Run(t, "sittings.yaml")
	studytest.Rows(t, second, "corpora/en/speakers.csv", "birthplace=Tredegar", "variety=Wales", "basis=corrected")
	if read(t, "review.csv") != answered {
		t.Error("a run without new questions changed the review")
	}
}

func TestInitWritesAStudyOfYearsPlacesOrPairs(t *testing.T) {
	dated, placed, human, machine := "year,text\n", "", "", ""
	for i := range 60 {
		line := strings.Repeat("row on ", 1+i*7%11) + fmt.Sprint("to dock ", i)
		dated += fmt.Sprintf("%d,%s\n", 1850+i/2, line)
		placed += fmt.Sprintf("46.%d5\t7.%d5\t%s\n", i%12, i%15, line)
		human, machine = human+line+" now\n", machine+line+"\n"
	}
	studytest.Folder(t, map[string]string{"dated.csv": dated, "placed.txt": placed, "paired/human.en": human, "paired/machine.en": machine})
	for name, c := range map[string]struct{ path, key, task string }{
		"dated":  {"dated.csv", "number: year", "change"},
		"placed": {"placed.txt", "place: {latitude: 1, longitude: 2}", "where"},
		"paired": {"paired", "pair: line", "human+machine"},
	} {
		succeed(t, "init", c.path)
		expect(t, read(t, name+".yaml"), c.key)
		expect(t, succeed(t, "run", name+".yaml", "--dry-run"), c.task)
	}
}

package feature_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/table"
)

const smallEncoder = "sentence-transformers/all-MiniLM-L6-v2"

// exported returns the rows of a feature set that export has written to out.
func exported(t *testing.T, set string) (rows [][]float64) {
	t.Helper()
	data, err := os.ReadFile("out/features/" + set + ".csv")
	read, readErr := table.ReadCSV(bytes.NewReader(data))
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	for i, cells := range read.Rows {
		rows = append(rows, nil)
		for _, cell := range cells[1:] {
			rows[i] = append(rows[i], cell.Float())
		}
	}
	return rows
}

func export(t *testing.T, args ...string) {
	t.Helper()
	if status, _, log := studytest.Command(t, append([]string{"export", "--out", "out"}, args...)...); status != 0 {
		t.Fatal(log)
	}
}

func cosine(a, b []float64) float64 { return floats.Dot(a, b) / floats.Norm(a, 2) / floats.Norm(b, 2) }

func TestEncoders(t *testing.T) {
	python := testenv.Python(t)
	script, _ := filepath.Abs("testdata/encoders.py")
	texts := [][]string{
		{"The ferry to Glasgow was late again."},
		{"The ferry to Texas was late again."},
		{"Nobody had told the baker about the flood.", "She opened her shop at six and found the floor under water.",
			"By noon the neighbours had come with buckets.", "They stayed for tea."},
		{"Prices rose.", "The council which had promised lower rents and better roads and more buses and cleaner parks and " +
			"new schools and safer streets and longer library hours said nothing at all.", "Voters noticed."},
	}
	corpus := "id,label,text\n"
	for i, text := range texts {
		corpus += fmt.Sprintf("t%d,%c,%s\n", i, 'a'+i%2, strings.Join(text, " "))
	}
	studytest.Folder(t, map[string]string{"c.csv": corpus, "s.yaml": `corpora: {m: {path: c.csv, language: en, id: id, group: none}}
features:
  bert: {encoder: bert}
  distilbert: {encoder: ./distilbert}
  roberta: {encoder: roberta}
  real: {encoder: ` + smallEncoder + `}
  masked: {encoder: bert, mask: entities}
experiments: {scores: {kind: classify, folds: 2, seeds: [1], lengths: whole, show: []}}`})
	t.Setenv("OMP_NUM_THREADS", "1")
	given, _ := json.Marshal(texts)
	var stderr bytes.Buffer
	peer := exec.Command(python, script, ".", smallEncoder)
	peer.Stdin, peer.Stderr = bytes.NewReader(given), &stderr
	printed, err := peer.Output()
	var theirs map[string][][]float64
	if err := errors.Join(err, json.Unmarshal(printed, &theirs)); err != nil {
		t.Fatal(err, &stderr)
	}
	theirs["real"] = theirs[smallEncoder]
	t.Setenv("PYTHONPATH", filepath.Join(filepath.Dir(script), "exact"))
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	export(t, "s.yaml")

	t.Run("the vectors are those of transformers, of long texts too", func(t *testing.T) {
		for set, least := range map[string]float64{"bert": 0.99999, "distilbert": 0.99999, "roberta": 0.99999, "real": 0.99} {
			for i, ours := range exported(t, set) {
				scale := floats.Norm(ours, 2) / floats.Norm(theirs[set][i], 2)
				if got := cosine(ours, theirs[set][i]); got < least || scale < 0.97 || scale > 1.03 {
					t.Errorf("%s, text %d: the cosine is %.4f, and the ratio of lengths %.3f", set, i, got, scale)
				}
			}
		}
	})
	t.Run("masking leaves nothing of a place name", func(t *testing.T) {
		plain, masked := exported(t, "bert"), exported(t, "masked")
		if cosine(masked[0], masked[1]) < 0.99999 || cosine(plain[0], plain[1]) > 0.999 || cosine(plain[3], masked[3]) < 0.99999 {
			t.Error(cosine(masked[0], masked[1]), cosine(plain[0], plain[1]), cosine(plain[3], masked[3]))
		}
	})
	t.Run("other seeds and experiments encode nothing, and so need no Python", func(t *testing.T) {
		t.Setenv("ISOGLOSS_PYTHON", "no-such-python")
		tree := studytest.Run(t, "s.yaml", "--set", "experiments.scores.seeds=[2, 3]", "--set", "experiments.tree={kind: cluster, show: []}")
		studytest.Rows(t, tree, "tree/distances.csv", "features=real")
		if revision := tree.Manifest.Inputs["model:"+smallEncoder]; len(revision) != 40 {
			t.Errorf("the manifest pins the revision %q", revision)
		}
	})
	t.Run("a document of one sentence knows nothing of its neighbours", func(t *testing.T) {
		short := []string{"s.yaml", "--set", "experiments.scores.features=[bert]", "--set", "documents={sentences: 1}"}
		export(t, short...)
		before := exported(t, "bert")
		if err := os.WriteFile("c.csv", []byte(strings.Replace(corpus, "for tea", "for water", 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		export(t, short...)
		changed := 0
		for i, after := range exported(t, "bert") {
			if !floats.EqualApprox(before[i], after, 1e-4) {
				changed++
			}
		}
		if changed != 1 {
			t.Errorf("one sentence was edited, and %d documents changed", changed)
		}
	})
}

func TestWithoutPythonTheRestIsDone(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": `corpora: {m: {synthetic: {}, language: en, tagger: {spacy: en_core_web_sm}}}
features: {words: {top: 20}, bert: {encoder: some/model}, cases: {of: morphology}}
experiments:
  plain: {kind: classify, features: [words], seeds: [1], classes: [all], show: []}
  encoded: {kind: classify, features: [bert], seeds: [1], classes: [all], show: []}
  tagged: {kind: classify, features: [cases], seeds: [1], classes: [all], show: []}`})
	t.Setenv("ISOGLOSS_PYTHON", "")
	t.Setenv("PATH", t.TempDir())
	status, _, log := studytest.Command(t, "run", "s.yaml", "--out", "out")
	for _, want := range []string{"encoding needs Python 3.11 to 3.14", "ctranslate2==", "spacy==", "en_core_web_sm"} {
		if status != 1 || !strings.Contains(log, want) {
			t.Errorf("status %d, and no %q in\n%s", status, want, log)
		}
	}
	if _, err := os.Stat("out/plain/summary.csv"); err != nil {
		t.Error(err)
	}
}

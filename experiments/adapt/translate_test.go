package adapt_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTranslateCommand(t *testing.T) {
	requests := enter(t, map[string]string{
		"in.txt": "\ufeffCan you row? Then you row.\r\n\r\nNOTHING\r\n42", "old.txt": "you caf\xe9\n", "empty.txt": "",
	})
	out, log := isogloss(t, 0, "translate in.txt --to fr-CA")
	if want := "Can vous row? Then vous row.\n\n\n42\n"; out != want {
		t.Errorf("got %q, want %q", out, want)
	}
	wantIn(t, log, "in.txt:3: the model gave no translation")
	wantIn(t, requests("translate")[0].Model.Name, "Helsinki-NLP/opus-mt-en-fr")
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"old.txt --to fr --encoding latin1", 0, "vous café\n"},
		{"empty.txt --to fr", 0, ""},
		{"old.txt --to fr", 1, "old.txt:1"},
		{"in.txt", 2, "give --model"},
		{"in.txt --to fr --beams 0", 2, "--beams"},
		{"in.txt --model in.txt", 2, "no model folder"},
		{"in.txt --model toy --base-model .", 2, "for adapted models"},
	} {
		out, log := isogloss(t, c.status, "translate "+c.line)
		wantIn(t, out+log, c.want)
	}
}

func TestWithoutConsentOnlyADryRunGoesOn(t *testing.T) {
	enter(t, toyFiles())
	t.Setenv("ISOGLOSS_ENGINE", "")
	t.Setenv("ISOGLOSS_PYTHON", "")
	dir := t.TempDir()
	if err := os.WriteFile(dir+"/python3", []byte("#!/bin/sh\n[ $1 = -c ]\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	out, _ := isogloss(t, 0, "run toy.yaml --dry-run --yes")
	wantIn(t, out, "fine-tune fr informal, round 2")
	_, log := isogloss(t, 1, "run toy.yaml")
	wantIn(t, log, "torch==", "pass --yes")
}

func TestATranslatedCorpusIsClassified(t *testing.T) {
	rows := []string{"label,text", "thou,Say NOTHING now. Then thou row."}
	for i := range 40 {
		pronoun := []string{"you", "thou"}[i%2]
		rows = append(rows, fmt.Sprintf("%[1]s,Can %[1]s row boat %[2]d? Then %[1]s sail ship %[2]d.", pronoun, i))
	}
	requests := enter(t, map[string]string{"texts.csv": strings.Join(rows, "\n"), "mt.yaml": `name: mt
corpora:
  en: {path: texts.csv, language: en}
  mt: {translate: en, language: fr}
features: {words: {of: words, top: 10}}
experiments: {scores: {kind: classify, corpora: [mt], seeds: [1], folds: 2}}
`})
	_, log := isogloss(t, 0, "run mt.yaml")
	wantIn(t, log, "in 1 of 82 segments, the model gave no translation")
	tree := readTree(t, "results/mt")
	wantIn(t, tree["scores/summary.csv"], "mt,words,logistic,thou+you,f1,1,")
	wantIn(t, tree["manifest.json"], "model:Helsinki-NLP/opus-mt-en-fr", "local/corpora/mt/translation.csv.gz")
	names := slices.Collect(maps.Keys(tree))
	weights := slices.IndexFunc(names, func(name string) bool {
		return strings.Contains(name, "weights") && strings.Contains(tree[name], "vous")
	})
	if isogloss(t, 0, "run mt.yaml --set experiments.scores.folds=3"); weights < 0 || len(requests("translate")) != 1 {
		t.Errorf("vous should be among the weights in %q, after %d translations of the corpus", names, len(requests("translate")))
	}
}

func TestTranslateFillsInACatalogueAndListsTheWrongRegister(t *testing.T) {
	const po = "msgid \"\"\nmsgstr \"Language: fr\\n\"\n\nmsgid \"So you see {it}\"\nmsgstr \"\"\n\nmsgid \"NOTHING\"\nmsgstr \"\"\n"
	files := toyFiles()
	files["fr.po"], files["in.txt"] = po, "Yes.\nSo you see.\nOui vous pouvez."
	enter(t, files)
	_, log := isogloss(t, 0, "translate fr.po --out fr.po --expect informal")
	wantIn(t, log, `fr.po:5: not informal (vous): "So vous see {it}"`, "filled in 1 of 2")
	want := strings.Replace(po, "msgid \"So you see {it}\"\nmsgstr \"", "#, fuzzy\nmsgid \"So you see {it}\"\nmsgstr \"So vous see {it}", 1)
	want = strings.Replace(want, "fr\\n\"\n", "fr\\n\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n", 1)
	if got, _ := os.ReadFile("fr.po"); string(got) != want {
		t.Errorf("got %s", got)
	}
	_, log = isogloss(t, 2, "translate fr.po --to de")
	wantIn(t, log, "translates into fr, not de")

	isogloss(t, 0, "run toy.yaml")
	if err := os.CopyFS("renamed", os.DirFS("results/toy/a/local/models/fr-informal")); err != nil {
		t.Fatal(err)
	}
	_, log = isogloss(t, 0, "translate in.txt --model renamed")
	wantIn(t, log, "in.txt:3: not informal (vous", "should be informal and are not: 1")
}

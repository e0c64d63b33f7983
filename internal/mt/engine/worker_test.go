package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/worker"
	"github.com/isogloss/isogloss/internal/testenv"
)

func realWorker(t *testing.T) worker.Settings {
	t.Setenv("OMP_NUM_THREADS", "1")
	return worker.Settings{Cache: cache.Cache{Dir: t.TempDir()}, Python: testenv.Python(t)}
}

// tinyModels builds the models, and returns what transformers makes of the sentences, by model and beams.
func tinyModels(t *testing.T, python, dir string, sentences []string) (answers map[string]map[int][]string) {
	var stderr bytes.Buffer
	cmd := exec.Command(python, append([]string{"testdata/tiny_models.py", dir}, sentences...)...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err := errors.Join(err, json.Unmarshal(output, &answers)); err != nil {
		t.Fatal(err, &stderr)
	}
	return answers
}

func TestWorkerWithTinyModels(t *testing.T) {
	settings, root := realWorker(t), t.TempDir()
	sentences := []string{"two", "five one four three", "one two", "six three one", "four five two one"}
	answers := tinyModels(t, settings.Python, root, sentences)
	dir := filepath.Join(root, "marian")
	e, base := open(t, settings, Base{Name: "tiny", Folder: dir, Source: "en", Target: "fr"})
	layout := func(t *testing.T, name, target string) Model {
		model, err := e.Open(t.Context(), Base{Name: name, Folder: filepath.Join(root, name), Source: "en", Target: target})
		if err != nil {
			t.Fatal(err)
		}
		return model
	}

	for _, c := range []struct{ folder, like, target, oneTwo string }{
		{"marian", "marian", "fr", "un deux"}, {"legacy", "marian", "fr", "un deux"}, {"zipped", "marian", "fr", "un deux"},
		{"shards", "marian", "fr", "un deux"}, {"several", "several", "de", "eins zwei"}, {"t5", "t5", "fr", "un deux"},
		{"t5-json", "t5", "fr", "un deux"},
	} {
		t.Run(c.folder+" translates as transformers does", func(t *testing.T) {
			model := layout(t, c.folder, c.target)
			got := map[int][]string{1: texts(t, e, model, 1, sentences...), 3: texts(t, e, model, 3, sentences...)}
			if diff := cmp.Diff(answers[c.like], got); diff != "" || got[1][2] != c.oneTwo {
				t.Error(got, diff)
			}
		})
	}
	t.Run("a pickle's code is not run", func(t *testing.T) {
		_, err := e.Translate(t.Context(), layout(t, "trap", "fr"), sentences, 1)
		wantError(t, err, "mkdir", "only tensors")
		if _, err := os.Stat(filepath.Join(dir, "sprung")); err == nil {
			t.Error("it ran")
		}
	})
	t.Run("an adapter of the first release applies", func(t *testing.T) {
		weights, err := readWeights(root, []string{"adapter.safetensors"})
		spoilt, want := layout(t, "spoilt", "fr"), answers["marian"][1]
		if err != nil || slices.Equal(texts(t, e, spoilt, 1, sentences...), want) {
			t.Fatal("the model needs no adapter", err)
		}
		if diff := cmp.Diff(want, texts(t, e, spoilt.With(weights), 1, sentences...)); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("every family learns characters, and keeps them in later rounds", func(t *testing.T) {
		training := Training{Epochs: 60, Batch: 4, LearningRate: 0.03}
		for _, name := range []string{"legacy", "several", "t5-json"} {
			first, _ := tune(t, e, layout(t, name, "fr"), training, [2]string{"one", "¿un"}, [2]string{"two", "deuxñ"}, [2]string{"six", "six"})
			second, _ := tune(t, e, first, Training{Epochs: 1, Batch: 4, LearningRate: 1e-6}, [2]string{"three", "trois!"})
			if got := texts(t, e, second, 1, "one", "two", "six"); !slices.Equal(got, []string{"¿un", "deuxñ", "six"}) {
				t.Errorf("%s gave %q", name, got)
			}
		}
	})
	t.Run("nothing is lost silently", func(t *testing.T) {
		got, err := e.Translate(t.Context(), base, []string{strings.Repeat("one two three four ", 32), "one ☃", "<b>one two</b> {n} three Ñ"}, 1)
		if err != nil || !slices.Contains(got[0].Notes, "split") || got[1].Text != "un ☃" || got[2].Text != "<b>un deux</b> {n} trois Ñ" {
			t.Errorf("got %+v, %v", got, err)
		}
	})
	t.Run("rounds learn, go on from the last, and repeat exactly", func(t *testing.T) {
		training := Training{Epochs: 30, Batch: 4, LearningRate: 0.003}
		pairs := [][2]string{{"one", "deux"}, {"one three", "deux trois"}, {"four one", "quatre deux"}, {"five", "cinq"},
			{strings.Repeat("one ", 40), "un"}}
		adapted, first := tune(t, e, base, training, pairs...)
		_, second := tune(t, e, adapted, training, pairs...)
		if got := texts(t, e, adapted, 1, "four one"); got[0] != "quatre deux" || second.Loss > first.Loss/2 {
			t.Errorf("got %q and losses %v, %v", got, first.Loss, second.Loss)
		}
		if diff := cmp.Diff(map[string]int{"too-long": 1}, first.Skipped); diff != "" {
			t.Error(diff)
		}
		e.Cache.Dir = t.TempDir()
		if again, _ := tune(t, e, base, training, pairs...); again.Adapted != adapted.Adapted {
			t.Error("the same round gave other weights")
		}
	})
	t.Run("a folder's content is its revision", func(t *testing.T) {
		if err := os.WriteFile(filepath.Join(dir, "model.safetensors"), []byte("cut short"), 0o666); err != nil {
			t.Fatal(err)
		}
		changed, err := e.Open(t.Context(), base.Base)
		if err != nil || changed.Revision == base.Revision {
			t.Errorf("got revision %s, %v", changed.Revision, err)
		}
		_, err = e.Translate(t.Context(), changed, sentences, 1)
		wantError(t, err, "could not be loaded")
		_, err = e.Open(t.Context(), Base{Name: t.TempDir()})
		wantError(t, err, "has no config.json")
	})
}

func TestAPretrainedModelMovesTowardTheRegister(t *testing.T) {
	e, base := open(t, realWorker(t), Base{Name: "google-t5/t5-small", Source: "en", Target: "fr"})
	var pairs [][2]string
	for _, frame := range [][2]string{{"You can %.", "Tu peux %."}, {"Do you want to %?", "Veux-tu % ?"}, {"I know that you must %.", "Je sais que tu dois %."}} {
		for _, verb := range [][2]string{
			{"leave", "partir"}, {"call your sister", "appeler ta sœur"}, {"read your book", "lire ton livre"}, {"sleep", "dormir"},
			{"find your keys", "trouver tes clés"}, {"work here", "travailler ici"}, {"sell your car", "vendre ta voiture"}, {"wait", "attendre"},
		} {
			pairs = append(pairs, [2]string{strings.Replace(frame[0], "%", verb[0], 1), strings.Replace(frame[1], "%", verb[1], 1)})
		}
	}
	adapted, _ := tune(t, e, base, Training{Epochs: 4, Batch: 8, LearningRate: 0.003}, pairs...)
	unseen := []string{"You are late again.", "You have a beautiful garden.", "I think you know the answer.", "Where do you live?",
		"If you like, we will start tomorrow.", "You said that it was easy.", "Why do you need a map?", "You will see the river."}
	informal := func(model Model) (count int) {
		for _, text := range texts(t, e, model, 1, unseen...) {
			t.Log(text)
			if text = strings.ToLower(text); strings.Contains(text, "tu ") && !strings.Contains(text, "vous") {
				count++
			}
		}
		return count
	}
	if before, after := informal(base), informal(adapted); before > 2 || after < 6 {
		t.Errorf("%d of %d translations were informal before 12 steps, and %d after", before, len(unseen), after)
	}
	const marked = "Hello {name}, you have <b>3</b> new messages at https://example.org/~a_b. Read <a href=\"x\">the rules</a> first, Muñoz ☃"
	got := texts(t, e, base, 1, marked)[0]
	if !regexp.MustCompile(`^Bonjour {name},.* <b>3</b> nouveaux.* https://example.org/~a_b\. .*<a href="x">les règles</a>.*Muñoz.*☃$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
	_, err := e.Open(t.Context(), Base{Name: base.Name, Source: "en", Target: "cs"})
	wantError(t, err, "en to cs", "en to fr")
}

func TestTheManualsEngineWorks(t *testing.T) {
	python := testenv.Python(t)
	page, err := os.ReadFile("../../../docs/reference/translate.md")
	_, script, _ := strings.Cut(string(page), "```python\n#!/usr/bin/env python3")
	script, _, _ = strings.Cut(script, "```")
	program := filepath.Join(t.TempDir(), "shouter")
	if err := errors.Join(err, os.WriteFile(program, []byte("#!"+python+script), 0o777)); err != nil {
		t.Fatal(err)
	}
	e, model := open(t, worker.Settings{Cache: cache.Cache{Dir: t.TempDir()}, Program: program}, Base{Name: "any"})
	if got := texts(t, e, model, 1, "Can you swim?"); got[0] != "CAN YOU SWIM?" {
		t.Errorf("got %q", got)
	}
	_, err = e.FineTune(t.Context(), model, [][2]string{{"a", "b"}}, DefaultTraining())
	wantError(t, err, "cannot be fine-tuned")
}

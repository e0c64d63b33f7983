package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/run/cache"
	"github.com/isogloss/isogloss/pkg/testenv"
)

func realWorker(t *testing.T) Settings {
	t.Setenv("OMP_NUM_THREADS", "1")
	return Settings{Cache: cache.Cache{Dir: t.TempDir()}, Python: testenv.Python(t)}
}

// tinyMarian builds a model, and returns what transformers makes of the sentences with 1 and 3 beams.
func tinyMarian(t *testing.T, python, dir string, sentences []string) (greedy, searched []string) {
	var stderr bytes.Buffer
	cmd := exec.Command(python, append([]string{"testdata/tiny_marian.py", dir}, sentences...)...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	lines := json.NewDecoder(bytes.NewReader(output))
	if err := errors.Join(err, lines.Decode(&greedy), lines.Decode(&searched)); err != nil {
		t.Fatal(err, &stderr)
	}
	return greedy, searched
}

func TestWorkerWithMarian(t *testing.T) {
	settings, dir := realWorker(t), t.TempDir()
	sentences := []string{"two", "five one four three six", "one two", "six three one", "four five two one"}
	greedy, searched := tinyMarian(t, settings.Python, dir, sentences)
	e, base := open(t, settings, Base{Name: "tiny", Folder: dir, Source: "en", Target: "fr"})

	t.Run("batches equal transformers' search on single sentences", func(t *testing.T) {
		if greedy[2] != "un deux" {
			t.Fatalf("the tiny model has learnt nothing: %q", greedy)
		}
		if diff := cmp.Diff([][]string{greedy, searched}, [][]string{texts(t, e, base, 1, sentences...), texts(t, e, base, 3, sentences...)}); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("nothing is lost silently", func(t *testing.T) {
		got, err := e.Translate(t.Context(), base, []string{strings.Repeat("one two three four ", 32), "one ☃"}, 1)
		if err != nil || !slices.Contains(got[0].Notes, "split") || !slices.Contains(got[1].Notes, "unknown-characters") {
			t.Errorf("got %+v, %v", got, err)
		}
	})
	t.Run("rounds learn, go on from the last, and repeat exactly", func(t *testing.T) {
		training := Training{Epochs: 30, Batch: 4, LearningRate: 0.003}
		pairs := [][2]string{{"one", "deux"}, {"one three", "deux trois"}, {"four one", "quatre deux"}, {"five", "cinq"},
			{"one", "☃"}, {strings.Repeat("one ", 40), "un"}}
		adapted, first := tune(t, e, base, training, pairs...)
		_, second := tune(t, e, adapted, training, pairs...)
		if got := texts(t, e, adapted, 1, "four one"); got[0] != "quatre deux" || second.Loss > first.Loss/2 {
			t.Errorf("got %q and losses %v, %v", got, first.Loss, second.Loss)
		}
		if diff := cmp.Diff(map[string]int{"too-long": 1, "unknown-characters": 1}, first.Skipped); diff != "" {
			t.Error(diff)
		}
		e.settings.Cache.Dir = t.TempDir()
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
	_, err := e.Open(t.Context(), Base{Name: base.Name, Source: "en", Target: "cs"})
	wantError(t, err, "en to cs", "en to fr")
}

func TestTheManualsEngineWorks(t *testing.T) {
	python := testenv.Python(t)
	page, err := os.ReadFile("../../../docs/translation.md")
	_, script, _ := strings.Cut(string(page), "```python\n#!/usr/bin/env python3")
	script, _, _ = strings.Cut(script, "```")
	program := filepath.Join(t.TempDir(), "shouter")
	if err := errors.Join(err, os.WriteFile(program, []byte("#!"+python+script), 0o777)); err != nil {
		t.Fatal(err)
	}
	e, model := open(t, Settings{Cache: cache.Cache{Dir: t.TempDir()}, Program: program}, Base{Name: "any"})
	if got := texts(t, e, model, 1, "Can you swim?"); got[0] != "CAN YOU SWIM?" {
		t.Errorf("got %q", got)
	}
	_, err = e.FineTune(t.Context(), model, [][2]string{{"a", "b"}}, DefaultTraining())
	wantError(t, err, "cannot be fine-tuned")
}

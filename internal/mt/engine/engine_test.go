package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/worker"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

func open(t *testing.T, settings worker.Settings, base Base) (*Engine, Model) {
	t.Helper()
	e := New(t.Context(), settings)
	t.Cleanup(e.Close)
	model, err := e.Open(t.Context(), base)
	if err != nil {
		t.Fatal(err)
	}
	return e, model
}

func toy(t *testing.T) (*Engine, Model, func(string) []enginetest.Request) {
	requests := enginetest.Use(t)
	e, model := open(t, worker.FromEnvironment(cache.Cache{Dir: t.TempDir()}), Base{Name: "toy", Source: "en", Target: "fr"})
	return e, model, requests
}

func texts(t *testing.T, e *Engine, model Model, beams int, segments ...string) []string {
	t.Helper()
	translations, err := e.Translate(t.Context(), model, segments, beams)
	if err != nil {
		t.Fatal(err)
	}
	return Texts(translations)
}

func tune(t *testing.T, e *Engine, model Model, training Training, pairs ...[2]string) (Model, Round) {
	t.Helper()
	round, err := e.FineTune(t.Context(), model, pairs, training)
	if err != nil {
		t.Fatal(err)
	}
	return model.With(round.Weights), round
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func alive(id int) bool {
	process, err := os.FindProcess(id)
	return err == nil && !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func TestSegmentsStayAligned(t *testing.T) {
	e, model, requests := toy(t)
	got := texts(t, e, model, 1, "Do you see? Mr. Li does.", "", "•", "x NEWLINE y", "Do you see?")
	if diff := cmp.Diff([]string{"Do vous see? Mr. Li does.", "", "•", "x a b y", "Do vous see?"}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"Do you see?", "x NEWLINE y", "Mr. Li does."}, requests("translate")[0].Texts); diff != "" {
		t.Errorf("each sentence with letters should go once, by length: %s", diff)
	}
}

func TestALostSentenceIsReported(t *testing.T) {
	e, model, _ := toy(t)
	translations, err := e.Translate(t.Context(), model, []string{"Fine. Say NOTHING now.", "Fine."}, 1)
	want := []string{"in 1 of 2 segments, the model gave no translation for a sentence"}
	if got := Warnings(translations); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRoundsBuildOnEachOtherAndAreKept(t *testing.T) {
	e, base, requests := toy(t)
	for range 2 {
		first, _ := tune(t, e, base, DefaultTraining(), [2]string{"you", "tu"})
		second, _ := tune(t, e, first, DefaultTraining(), [2]string{"sing", "chantes"})
		got := slices.Concat(texts(t, e, base, 1, "you sing"), texts(t, e, first, 1, "you sing"), texts(t, e, second, 1, "you sing"))
		if diff := cmp.Diff([]string{"vous sing", "tu sing", "tu chantes"}, got); diff != "" {
			t.Error(diff)
		}
	}
	if rounds, batches := len(requests("fine-tune")), len(requests("translate")); rounds != 2 || batches != 3 {
		t.Errorf("the engine ran %d rounds and %d batches, want 2 and 3", rounds, batches)
	}
}

func TestAnotherRevisionMissesTheCache(t *testing.T) {
	e, model, requests := toy(t)
	texts(t, e, model, 1, "you")
	e, model = open(t, e.Settings, Base{Name: "toy", Source: "en", Target: "fr", Revision: "second"})
	texts(t, e, model, 1, "you")
	if got := requests("translate"); len(got) != 2 || got[0].Model.Revision != "first" || got[1].Model.Revision != "second" {
		t.Errorf("got %+v", got)
	}
}

func TestACrashKeepsFinishedBatches(t *testing.T) {
	e, model, requests := toy(t)
	var segments []string
	for i := range 3000 {
		segments = append(segments, fmt.Sprintf("you have %d", i))
	}
	segments = append(segments, "the longest goes last and will CRASH")
	for range 2 {
		_, err := e.Translate(t.Context(), model, segments, 1)
		wantError(t, err, "exit status 3", "the toy engine broke", "run again")
	}
	if got := len(requests("translate")); got != 3 {
		t.Errorf("%d batches ran, want the first once and the crashing one twice", got)
	}
}

func TestAnInterruptionLeavesNoProcess(t *testing.T) {
	e, model, requests := toy(t)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for len(requests("translate")) == 0 {
			time.Sleep(5 * time.Millisecond)
		}
		interrupt()
	}()
	if _, err := e.Translate(ctx, model, []string{"HANG"}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	texts(t, e, model, 1, "you")
	e.Close()
	for _, request := range requests("translate") {
		if alive(request.Process) {
			t.Errorf("the process that got %q is still there", request.Texts)
		}
	}
}

func TestFaultsOfAnEngineAreNamed(t *testing.T) {
	e, model, _ := toy(t)
	_, err := e.Open(t.Context(), Base{Name: "missing"})
	wantError(t, err, "no model called missing")
	_, err = e.Translate(t.Context(), model, []string{"CHATTER"}, 1)
	wantError(t, err, "loading weights", "standard error")
	if got := texts(t, e, model, 1, "you"); got[0] != "vous" {
		t.Errorf("after stray output, answers are out of step: got %q", got)
	}
}

func TestAnAdaptedModelComesBackFromItsFolder(t *testing.T) {
	e, base, _ := toy(t)
	adapted, _ := tune(t, e, base, DefaultTraining(), [2]string{"you", "tu"})
	dir := t.TempDir()
	files, err := adapted.Files()
	if err := errors.Join(err, worker.WriteFiles(dir, files)); err != nil {
		t.Fatal(err)
	}
	named, weights, err := ReadAdapted(dir)
	if err != nil || named != base.Base || base.With(weights).Adapted != adapted.Adapted {
		t.Errorf("got %+v, %v", named, err)
	}
	for _, c := range []struct{ file, text, want string }{
		{"words.json", "{}", "not those that were saved"},
		{CardFile, `{"format": 1, "base": {"name": "toy"}, "files": ["../words.json"]}`, "invalid argument"},
		{CardFile, `{"format": 2}`, "later release"},
	} {
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, _, err = ReadAdapted(dir)
		wantError(t, err, c.want)
	}
}

func FuzzCards(f *testing.F) {
	f.Add(`{"format": 1, "base": {"name": "m"}, "files": ["a"]}`)
	f.Fuzz(func(t *testing.T, line string) {
		if c, err := parseCard([]byte(line)); err == nil && (c.Format != cardFormat || c.Base.Name == "") {
			t.Errorf("accepted %+v", c)
		}
	})
}

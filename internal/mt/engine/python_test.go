package engine

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/run/cache"
)

// standInPython puts a python3 on the PATH that makes an empty environment and whose pip runs a script.
func standInPython(t *testing.T, pip string) {
	dir := t.TempDir()
	script := "#!/bin/sh\ncase $2 in\nvenv) /bin/mkdir -p \"$4/bin\" && /bin/cp \"$0\" \"$4/bin/python\";;\npip) " + pip + ";;\nesac\n"
	if err := os.WriteFile(filepath.Join(dir, "python3"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
}

func TestNothingIsInstalledWithoutConsentOrTwice(t *testing.T) {
	standInPython(t, "true")
	var questions []string
	agree := false
	settings := New(t.Context(), Settings{Cache: cache.Cache{Dir: t.TempDir()}, Consent: func(question string) bool {
		questions = append(questions, question)
		return agree
	}}).settings
	_, err := settings.command(t.Context())
	if made, _ := filepath.Glob(settings.Cache.Dir + "/python/environment*"); !errors.Is(err, ErrDeclined) || made != nil {
		t.Errorf("without consent got %v and made %q", err, made)
	}
	agree = true
	for range 2 {
		if command, err := settings.command(t.Context()); err != nil || !strings.HasPrefix(command[0], settings.Cache.Dir) {
			t.Errorf("got %q, %v", command, err)
		}
	}
	if len(questions) != 2 || !strings.Contains(questions[0], "ctranslate2==") || strings.Contains(questions[0], "torch==") || !strings.Contains(questions[0], settings.Cache.Dir) {
		t.Errorf("asked %q", questions)
	}
}

func TestAFailedInstallationLeavesNothing(t *testing.T) {
	standInPython(t, "echo No space left on device; exit 1")
	e := New(t.Context(), Settings{Cache: cache.Cache{Dir: t.TempDir()}, Consent: func(string) bool { return true }})
	_, err := e.Open(t.Context(), Base{Name: "any"})
	wantError(t, err, "failed in pip", "No space left")
	if made, _ := filepath.Glob(e.settings.Cache.Dir + "/python/environment*"); made != nil {
		t.Errorf("left %q", made)
	}
}

func TestMissingProgramsAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for want, settings := range map[string]Settings{
		"the PATH has none":  {},
		"no Python to run":   {Python: "python9"},
		"ISOGLOSS_ENGINE mu": {Program: "engine --fast"},
	} {
		settings.Cache.Dir = t.TempDir()
		_, err := New(t.Context(), settings).Open(t.Context(), Base{Name: "any"})
		wantError(t, err, want)
	}
}

func TestGPULibrariesAreOnlyForMachinesThatWantThem(t *testing.T) {
	log := filepath.Join(t.TempDir(), "pip")
	standInPython(t, `echo "$@" >`+log)
	e := New(t.Context(), Settings{Cache: cache.Cache{Dir: t.TempDir()}, Consent: func(string) bool { return true }})
	e.ForTraining()
	for _, gpu := range []bool{false, true} {
		e.settings.GPU = gpu
		_, err := e.settings.command(t.Context())
		asked, _ := os.ReadFile(log)
		has := func(text string) bool { return strings.Contains(string(asked), text) }
		if err != nil || !has("torch==") || !has("--only-binary") || has("nvidia") != gpu || has("+cpu") != (!gpu && runtime.GOOS == "linux") {
			t.Errorf("with GPU %v, pip got %s, %v", gpu, asked, err)
		}
	}
	if _, err := (Settings{Cache: e.settings.Cache}).command(t.Context()); err != nil {
		t.Errorf("translating needs no further environment: %v", err)
	}
}

func TestAMissingWheelIsNamed(t *testing.T) {
	standInPython(t, "echo ERROR: No matching distribution found for ctranslate2==4; exit 1")
	_, err := New(t.Context(), Settings{Cache: cache.Cache{Dir: t.TempDir()}, Consent: func(string) bool { return true }}).Open(t.Context(), Base{})
	wantError(t, err, "Nothing was installed", "no wheel of ctranslate2==4 for")
	if (environment{training: true}).unavailable("darwin/amd64") == "" || (environment{}).unavailable("darwin/amd64") != "" {
		t.Error("an Intel Mac translates, and does not fine-tune")
	}
}

package worker

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/testenv"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func writeScript(t *testing.T, path, script string) {
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
}

// standInPython puts a python3 on the PATH that makes an empty environment, and whose pip and spacy run a script.
func standInPython(t *testing.T, pip string) (dir string) {
	dir = t.TempDir()
	venv := `/bin/mkdir -p "$4/bin" && /bin/cp "$0" "$4/bin/python"`
	writeScript(t, filepath.Join(dir, "python3"), "case $2 in\nvenv) "+venv+";;\npip|spacy) "+pip+";;\nesac")
	t.Setenv("PATH", dir)
	return dir
}

func consenting(t *testing.T) Settings {
	return Settings{Cache: cache.Cache{Dir: t.TempDir()}, Consent: func(string) bool { return true }, Progress: io.Discard}
}

func TestNothingIsInstalledWithoutConsentOrTwice(t *testing.T) {
	standInPython(t, "true")
	var questions []string
	agree, settings := false, consenting(t)
	settings.Consent = func(question string) bool {
		questions = append(questions, question)
		return agree
	}
	_, err := settings.command(t.Context(), Translation())
	if made, _ := filepath.Glob(settings.Cache.Dir + "/python/environment*"); !errors.Is(err, ErrDeclined) || made != nil {
		t.Errorf("without consent got %v and made %q", err, made)
	}
	agree = true
	for _, job := range []Job{Translation(), Translation(), Encoding()} {
		if command, err := settings.command(t.Context(), job); err != nil || !strings.HasPrefix(command[0], settings.Cache.Dir) {
			t.Errorf("got %q, %v", command, err)
		}
	}
	if len(questions) != 2 || !strings.Contains(questions[0], "ctranslate2==") || !strings.Contains(questions[0], settings.Cache.Dir) {
		t.Errorf("asked %q", questions)
	}
}

func TestAJobInstallsOnlyWhatItNeeds(t *testing.T) {
	log := filepath.Join(t.TempDir(), "pip")
	standInPython(t, `echo "$@" >>`+log)
	cpuBuild := ""
	if runtime.GOOS == "linux" {
		cpuBuild = " +cpu"
	}
	for _, c := range []struct {
		job  Job
		gpu  bool
		want string
	}{
		{Encoding(), false, "ctranslate2"},
		{Encoding(), true, "ctranslate2 nvidia"},
		{Translation(), false, "ctranslate2 sentencepiece"},
		{FineTuning(), false, "ctranslate2 sentencepiece torch==" + cpuBuild},
		{FineTuning(), true, "ctranslate2 sentencepiece torch== nvidia"},
		{Tagging("de_core_news_sm", "de"), true, "spacy== de_core_news_sm"},
		{Tagging("", "zh"), false, "spacy== pkuseg"},
	} {
		settings := consenting(t)
		settings.GPU = c.gpu
		_, err := settings.command(t.Context(), c.job)
		asked, _ := os.ReadFile(log)
		var got []string
		for part := range strings.FieldsSeq("ctranslate2 sentencepiece torch== +cpu nvidia spacy== pkuseg de_core_news_sm") {
			if strings.Contains(string(asked), part) {
				got = append(got, part)
			}
		}
		if err := errors.Join(err, os.Remove(log)); err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: pip got %s, want %s; %v", c.job.name, asked, c.want, err)
		}
		settings.GPU, settings.Consent = false, nil
		if _, err := settings.command(t.Context(), c.job); err != nil {
			t.Errorf("%s: a node does not find what its login node installed: %v", c.job.name, err)
		}
	}
}

func TestAPythonThatIsTooNewIsPassedOver(t *testing.T) {
	python, dir := testenv.Python(t), t.TempDir()
	for name, minor := range map[string]string{"python3": "15", "python3.14": "14"} {
		writeScript(t, filepath.Join(dir, name), python+` -c "import sys; sys.version_info = (3, `+minor+`, 0); $2"`)
	}
	t.Setenv("PATH", dir)
	got, err := systemPython(t.Context(), Encoding())
	if err != nil || filepath.Base(got[0]) != "python3.14" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFailedInstallationLeavesNothing(t *testing.T) {
	standInPython(t, "echo No space left on device; exit 1")
	settings := consenting(t)
	_, err := settings.command(t.Context(), Translation())
	wantError(t, err, "failed in pip", "No space left")
	if made, _ := filepath.Glob(settings.Cache.Dir + "/python/environment*"); made != nil {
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
		wantError(t, New(t.Context(), settings, Translation()).Call(t.Context(), nil, nil), want)
	}
}

func TestAMissingWheelIsNamed(t *testing.T) {
	standInPython(t, "echo ERROR: No matching distribution found for ctranslate2==4; exit 1")
	_, err := consenting(t).command(t.Context(), Translation())
	wantError(t, err, "Nothing was installed", "no wheel of ctranslate2==4 for")
	if FineTuning().unavailable("darwin/amd64") == "" || Translation().unavailable("darwin/amd64") != "" {
		t.Error("an Intel Mac translates, and does not fine-tune")
	}
}

func TestAMissingPackageIsNamed(t *testing.T) {
	settings := consenting(t)
	settings.Python = filepath.Join(t.TempDir(), "bare")
	writeScript(t, settings.Python, "exec "+testenv.Python(t)+` -S "$@"`)
	w := New(t.Context(), settings, Translation())
	defer w.Close()
	err := w.Call(t.Context(), map[string]any{"op": "describe", "model": map[string]string{"name": "any"}}, nil)
	wantError(t, err, "No module named", "pip install ctranslate2==")
}

func TestTheHubsRefusalIsTheMessage(t *testing.T) {
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		const config = `{"model_type": "marian"}`
		w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
		switch path.Base(r.URL.Path) {
		case "config.json":
			w.Header().Set("ETag", `"1"`)
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(config))
		case "model.safetensors":
			w.WriteHeader(http.StatusForbidden)
		default:
			w.Header().Set("X-Error-Code", "EntryNotFound")
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("HF_HOME", t.TempDir())
	settings := consenting(t)
	settings.Python = testenv.Python(t)
	w := New(t.Context(), settings, Translation())
	defer w.Close()
	err := w.Call(t.Context(), map[string]any{"op": "translate", "model": map[string]string{"name": "some/model"}}, nil)
	if wantError(t, err, "its model.safetensors could not", "403"); err != nil && strings.Contains(err.Error(), "404 ") {
		t.Error(err)
	}
}

func TestOnlyYesIsConsent(t *testing.T) {
	for typed, want := range map[string]bool{"y\n": true, " Yes\r\n": true, "\n": false, "no\n": false, "": false} {
		if got := agrees(t.Context(), strings.NewReader(typed)); got != want {
			t.Errorf("%q gave %v", typed, got)
		}
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	silent, typist := io.Pipe()
	defer typist.Close()
	if agrees(interrupted, silent) {
		t.Error("Ctrl-C counted as consent")
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add(`{"translations": [{"text": "a", "notes": ["split"]}]}`)
	f.Add(`{"progress": "half"}`)
	f.Fuzz(func(t *testing.T, line string) {
		var answer struct{ Translations []any }
		if final, err := decodeAnswer([]byte(line), &answer, io.Discard); !final && (err != nil || answer.Translations != nil) {
			t.Errorf("a progress line gave %v, %v", answer, err)
		}
	})
}

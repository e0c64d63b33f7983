package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/cli"
)

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAProgramOutsideTheModuleAddsItsOwnAndSeesItsEdits(t *testing.T) {
	here, _ := filepath.Abs(".")
	ours, program := strings.TrimSuffix(module, "/"), readFile(t, "testdata/outside/main.go")
	studytest.Folder(t, map[string]string{
		"go.sum": readFile(t, "go.sum"),
		"go.mod": strings.Replace(readFile(t, "go.mod"), ours, "example.org/mine", 1) + "\nrequire " + ours + " v0.0.0\nreplace " + ours + " => " + here + "\n",
		"mine.yaml": `
corpora: {main: {verses: 40, language: en}}
features: {first: {of: initials}}
experiments:
  size: {kind: census}
  own: {kind: classify, models: stubborn, seeds: 1, show: []}
  built-in: {kind: classify, seeds: 1, show: []}`})
	run := func(program string) string {
		if err := os.WriteFile("main.go", []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
		said, err := exec.CommandContext(t.Context(), "go", "run", ".", "run", "mine.yaml").CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		return string(said) + readFile(t, "results/mine/tables/size-texts.csv") + readFile(t, "results/mine/own/confusion.csv")
	}
	first := run(program)
	if !strings.Contains(first, "count\n40\n") || !strings.Contains(readFile(t, "results/mine/built-in/summary.csv"), "a+b,f1,1,") {
		t.Errorf("the source, the kind or the symbols went wrong:\n%s", first)
	}
	before := readFile(t, "results/mine/own/predictions.csv.gz")
	second := run(strings.NewReplacer("own[0] = 1", "own[1] = 1", "len(texts.Texts))", "2 * len(texts.Texts))").Replace(program))
	if !strings.Contains(second, "count\n80\n") || readFile(t, "results/mine/own/predictions.csv.gz") == before {
		t.Errorf("an edit of the kind or the model gave the old result:\n%s", second)
	}
}

// edited is the library's source with a declaration added to one file.
type edited struct {
	fs.FS
	name string
}

func (e edited) Open(name string) (fs.File, error) {
	if name != e.name {
		return e.FS.Open(name)
	}
	text, err := fs.ReadFile(e.FS, name)
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: append(text, "\nvar edited int\n"...)}}.Open(name)
}

func TestAChangeOfChartTagsAndFitsNothingAgain(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": `
corpora: {main: {synthetic: {texts: 2, sentences: 8}, language: en}}
features: {pos: {of: pos, top: 20}}
experiments: {scores: {kind: classify, seeds: 1, folds: 2, classes: all, show: scores}}`})
	studytest.Run(t, "s.yaml")
	toRun := func(file string) (tasks []string) {
		program := experiments.Program(configs.Files)
		root, name, _ := strings.Cut(file, "/")
		program.Code.Source[module+root] = edited{program.Code.Source[module+root], name}
		var out, log bytes.Buffer
		if cli.Execute(t.Context(), program, []string{"run", "s.yaml", "--dry-run"}, &out, &log) != 0 {
			t.Fatal(log.String())
		}
		for line := range strings.Lines(out.String()) {
			if name, found := strings.CutPrefix(line, "to run"); found {
				tasks = append(tasks, strings.TrimSpace(name))
			}
		}
		return tasks
	}
	if tasks := toRun("pkg/chart/chart.go"); len(tasks) != 1 || tasks[0] != "scores: tables and figures" {
		t.Errorf("after a change of chart, these run: %q", tasks)
	}
	if tasks := toRun("internal/corpus/tagger/tagger.go"); len(tasks) < 3 {
		t.Errorf("after a change of the tagger, only these run: %q", tasks)
	}
}

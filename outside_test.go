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

// outside moves the test into a module of its own that has a spec.
func outside(t *testing.T, spec string) {
	here, _ := filepath.Abs(".")
	ours := strings.TrimSuffix(module, "/")
	studytest.Folder(t, map[string]string{"go.sum": readFile(t, "go.sum"), "mine.yaml": spec,
		"go.mod": strings.Replace(readFile(t, "go.mod"), ours, "example.org/mine", 1) + "\nrequire " + ours + " v0.0.0\nreplace " + ours + " => " + here + "\n"})
}

// compile makes a program of the source, and returns a function that runs it and tells its output and whether it succeeded.
func compile(t *testing.T, source string) func(args ...string) (string, bool) {
	if err := os.WriteFile("main.go", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if said, err := exec.CommandContext(t.Context(), "go", "build", "-o", "mine.exe").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return func(args ...string) (string, bool) {
		said, err := exec.CommandContext(t.Context(), "./mine.exe", args...).CombinedOutput()
		return string(said), err == nil
	}
}

func TestTheGuidesKindTakesClaimsASweepADiffAndTheSchema(t *testing.T) {
	guide := readFile(t, "docs/guides/extending.md")
	block := func(language string) string {
		_, text, _ := strings.Cut(guide, "```"+language+"\n")
		text, _, _ = strings.Cut(text, "```")
		return text
	}
	if lines, packages := strings.Count(block("go"), "\n"), strings.Count(block("go"), module); lines >= 60 || packages > 6 {
		t.Errorf("the program has %d lines and %d of our packages", lines, packages)
	}
	outside(t, block("yml"))
	mine := compile(t, block("go"))
	if said, ok := mine("run", "mine.yaml", "--out", "a"); !ok || strings.Count(readFile(t, "a/claims.csv"), ",holds,") != 2 {
		t.Fatalf("the claims do not hold:\n%s", said)
	}
	if !strings.HasPrefix(readFile(t, "a/letters/sweep.csv"), "mark,folder,class,share,low,high\nq,") ||
		!strings.Contains(readFile(t, "a/figures/letters-sweep.svg"), "by mark") || readFile(t, "a/figures/stops-shares.png") == "" {
		t.Error("the sweep's table or a figure is wrong")
	}
	for setting, alike := range map[string]bool{"corpora.main.synthetic.seed=2": true, "experiments.stops.mark=q": false} {
		mine("run", "mine.yaml", "--out", "b", "--set", setting)
		if said, ok := mine("diff", "a", "b", "--format", "csv"); ok != alike || !strings.Contains(said, ",intervals,") {
			t.Errorf("after %s, diff says:\n%s", setting, said)
		}
	}
	if said, ok := mine("schema"); !ok || !strings.Contains(said, `"mark"`) {
		t.Errorf("the schema lacks the kind's option: %.500s", said)
	}
}

func TestAProgramOutsideTheModuleAddsItsOwnAndSeesItsEdits(t *testing.T) {
	program := readFile(t, "testdata/outside/main.go")
	outside(t, `
corpora: {main: {verses: 40, language: en}}
features: {first: {of: initials}, dense: {of: opening}}
experiments:
  size: {kind: census}
  sentences: {kind: tally}
  own: {kind: classify, features: first, models: stubborn, seeds: 1, show: []}
  built-in: {kind: classify, seeds: 1, show: []}
  whole: {kind: classify, features: dense, models: reader, seeds: 1, show: []}`)
	run := func(program string) string {
		mine := compile(t, program)
		said, ok := mine("run", "mine.yaml")
		if _, described := mine("schema"); !ok || !described {
			t.Fatal(said)
		}
		return said + readFile(t, "results/mine/tables/size-texts.csv") + readFile(t, "results/mine/own/confusion.csv")
	}
	first := run(program)
	if !strings.Contains(first, "count\n40\n") ||
		strings.Count(readFile(t, "results/mine/built-in/summary.csv")+readFile(t, "results/mine/whole/summary.csv"), "a+b,f1,1,") != 3 {
		t.Errorf("the source, the kind or the symbols went wrong:\n%s", first)
	}
	if counted := readFile(t, "results/mine/tables/sentences-texts.csv"); counted != "count\n80\n" {
		t.Errorf("a second kind with the same parameters counted %q", counted)
	}
	before := readFile(t, "results/mine/own/predictions.csv.gz")
	second := run(strings.NewReplacer("own[0] = 1", "own[1] = 1", "return len(texts.Texts)", "return 2 * len(texts.Texts)").Replace(program))
	if !strings.Contains(second, "count\n80\n") || readFile(t, "results/mine/own/predictions.csv.gz") == before {
		t.Errorf("an edit of the kind or the model gave the old result:\n%s", second)
	}
	faulty := compile(t, strings.Replace(program, "float64(text[0] - 'a')", "float64(len(text[:0])) / 0", 1))
	if said, ok := faulty("run", "mine.yaml", "--only", "whole"); ok || !strings.Contains(said, "the model reader gave the scores [0.5 NaN]") {
		t.Errorf("scores that are no numbers gave:\n%s", said)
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

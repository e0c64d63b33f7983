// Package docs_test runs what the manual shows.
package docs_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/testenv"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages() []string {
	top, _ := filepath.Glob("*.md")
	parts, _ := filepath.Glob("*/*.md")
	return slices.Concat([]string{"../README.md"}, top, parts)
}

var fenced = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

// blocks returns the contents of a page's code blocks in one language.
func blocks(page, language string) (contents []string) {
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		if block[1] == language {
			contents = append(contents, block[2])
		}
	}
	return contents
}

func TestExamples(t *testing.T) {
	enginetest.Use(t)
	files, cache := fixtures(t), t.TempDir()
	for _, name := range pages() {
		page := read(t, name)
		t.Run(strings.ReplaceAll(filepath.ToSlash(name), "/", "-"), func(t *testing.T) {
			studytest.Folder(t, files)
			t.Setenv("ISOGLOSS_CACHE", cache)
			for _, block := range fenced.FindAllStringSubmatch(page, -1) {
				switch block[1] {
				case "yaml":
					t.Run("spec", func(t *testing.T) { runSpec(t, block[2]) })
				case "sh":
					for line := range strings.Lines(strings.ReplaceAll(block[2], "\\\n", "")) {
						execute(t, line)
					}
				case "python":
					if named := regexp.MustCompile(`^# (\S+\.py)\n`).FindStringSubmatch(block[2]); named != nil {
						write(t, named[1], block[2])
					}
				case "console":
					follow(t, block[2])
				}
			}
			findResults(t, page)
		})
	}
}

// findResults looks for the files that a page names in the trees that its examples wrote.
func findResults(t *testing.T, page string) {
	for _, named := range regexp.MustCompile("`(results/[\\w-]+)/[\\w./-]+`").FindAllStringSubmatch(page, -1) {
		if _, err := os.Stat(named[1]); err != nil {
			continue // that study needs real data
		}
		if _, err := os.Stat(strings.Trim(named[0], "`")); err != nil {
			t.Error(err)
		}
	}
}

// baseSpec has the sections that an example may leave out.
const baseSpec = `corpora: {main: {path: novels.csv, language: en, label: author}}
features: {words: {top: 50}, function-words: {lexicon: function-words}, chars: {of: chars, top: 50}}
experiments: {scores: {kind: classify, seeds: [1], show: []}}
`

// runSpec runs an example that is a spec, some sections of one, or a file of register rules.
func runSpec(t *testing.T, text string) {
	has := func(pattern string) bool { return regexp.MustCompile("(?m)" + pattern).MatchString(text) }
	name, args := "example.yaml", []string(nil)
	if named := regexp.MustCompile(`^# (\S+\.yaml)\n`).FindStringSubmatch(text); named != nil {
		name = named[1]
	}
	switch {
	case has("^extends:"):
		write(t, name, text)
		succeed(t, "register", "replies.fr", "--language", "fr", "--rules", name)
		return
	case has("experiment: contiguous"):
		text += "experiments: {scores: {kind: classify, seeds: [1], show: []}, contiguous: {kind: classify, seeds: [1], show: [], split: blocks}}\n"
	case has("^raters:"):
		text = "experiments:\n  " + text
	case has("^fr:|^ +varieties:"): // single values, which the tests of their readers cover
		return
	case has("eltec|proceedings:"): // TestELTeCByGender and TestProceedingsAndTheirReview
		return
	case has("kind: adapt"): // it needs more pairs than a fixture should hold
		args = []string{"--dry-run"}
	case has("encoder:"): // it takes a minute; the benchmark runs it
		testenv.Data(t)
		args = []string{"--dry-run"}
	case has("spacy:"):
		testenv.Python(t)
	case has("dataset:"):
		testenv.Data(t)
	case has("^corpora:") && !has("^features:"): // they may be in any language
		text += "features: {words: {top: 50}}\n"
	}
	for section := range strings.Lines(baseSpec) {
		if key, _, _ := strings.Cut(section, " "); !has("^" + key) {
			text += section
		}
	}
	write(t, name, text)
	if printed := succeed(t, append([]string{"run", name}, args...)...); strings.Contains(printed, "untested") {
		t.Errorf("a claim picks no rows:\n%s", printed)
	}
}

// follow runs the commands of a transcript, and looks for each other line in their output.
func follow(t *testing.T, transcript string) {
	var output string
	for line := range strings.Lines(transcript) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			output = execute(t, command)
		} else if !slices.ContainsFunc(strings.Split(output, "\n"), func(printed string) bool { return shows(line, printed) }) {
			t.Errorf("the page shows\n%sbut the output is\n%.2000s", line, output)
		}
	}
}

// arguments splits a line as a shell would, up to a comment or a redirection.
func arguments(line string) (words []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(strings.Replace(line, "go run . ", "isogloss ", 1), -1) {
		if word == "#" || word == ">" {
			break
		}
		if matches, _ := filepath.Glob(word); strings.Contains(word, "*") && matches != nil {
			words = append(words, matches...)
		} else {
			words = append(words, strings.Trim(word, "'"))
		}
	}
	return words
}

// execute returns what a command prints. Those of other programs, and the kernel's, which has its own tests, are passed over.
func execute(t *testing.T, line string) string {
	words := arguments(line)
	switch {
	case len(words) < 2:
	case words[0] == "cd":
		t.Chdir(words[1])
	case words[0] == "python":
		if output, err := exec.Command(testenv.Python(t), words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words, err, output)
		}
	case words[0] == "cat":
		return read(t, words[1])
	case words[0] != "isogloss" || words[1] == "kernel" || words[1] == "notebook":
	case strings.Contains(line, "--model results/"): // that model takes an hour to train, so only the flags are read
		succeed(t, append(words[1:], "--help")...)
	case slices.Equal(words[1:], []string{"run", "demo"}): // the command's own tests run it
	case words[1] == "run" && words[2] != "demo" && !strings.HasSuffix(words[2], ".yaml"):
		t.Run(words[2], func(t *testing.T) { plan(t, words[1:]) })
	default:
		status, stdout, stderr := studytest.Command(t, words[1:]...)
		if found := words[1] == "diff" && status == 1; status != 0 && !found {
			t.Fatalf("%s: status %d\n%s", words, status, stderr)
		}
		return stdout
	}
	return ""
}

// plan checks a run of a shipped study, which would take minutes.
func plan(t *testing.T, args []string) {
	testenv.Data(t)
	succeed(t, append(args, "--dry-run")...)
}

// shows reports whether a line of a page stands for a printed one. "…" ends the
// comparison, and figures may differ a little, as they do between processors.
func shows(line, printed string) bool {
	start, cut := strings.CutSuffix(strings.TrimSpace(line), "…")
	want, got := strings.Fields(start), strings.Fields(printed)
	if cut {
		got = got[:min(len(got), len(want))]
	}
	return slices.EqualFunc(want, got, func(a, b string) bool {
		x, errX := strconv.ParseFloat(strings.Trim(a, "(),;"), 64)
		y, errY := strconv.ParseFloat(strings.Trim(b, "(),;"), 64)
		return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 0.025
	})
}

// Package docs_test runs what the manual shows.
package docs_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// blocks returns the contents of a page's code blocks in one language.
func blocks(page, language string) []string {
	var contents []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		contents = append(contents, match[1])
	}
	return contents
}

func TestTutorial(t *testing.T) {
	page, files := read(t, "guides/tutorial.md"), map[string]string{}
	letters, _ := filepath.Glob("tutorial/synthetic-letters/*/*.txt")
	for _, name := range append(letters, "tutorial/synthetic-disputed.txt") {
		files["docs/"+name] = read(t, name)
	}
	studytest.Folder(t, files)
	var output string
	for line := range strings.Lines(strings.Join(blocks(page, "console"), "")) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			output = execute(t, strings.Fields(command))
		} else if !slices.ContainsFunc(strings.Split(output, "\n"), func(printed string) bool { return shows(line, printed) }) {
			t.Errorf("the tutorial shows\n%sbut the output is\n%s", line, output)
		}
	}
	if report := read(t, "results/synthetic-letters/report.html"); !strings.Contains(report, "whereas") {
		t.Error("the report does not name a planted word")
	}
}

func execute(t *testing.T, words []string) string {
	switch words[0] {
	case "cd":
		t.Chdir(words[1])
		return ""
	case "cat":
		return read(t, words[1])
	}
	status, stdout, stderr := studytest.Command(t, words[1:]...)
	if words[0] != "isogloss" || status != 0 {
		t.Fatalf("%s: status %d\n%s", words, status, stderr)
	}
	return stdout
}

// shows reports whether a line of the tutorial stands for a printed one. "…" ends the
// comparison, and figures may differ a little, as they do between processors.
func shows(line, printed string) bool {
	start, cut := strings.CutSuffix(strings.TrimSpace(line), "…")
	want, got := strings.Fields(start), strings.Fields(printed)
	if cut {
		got = got[:min(len(got), len(want))]
	}
	return slices.EqualFunc(want, got, func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 0.025
	})
}

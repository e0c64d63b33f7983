package cell

import (
	"bytes"
	"go/build"
	"go/doc"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
)

// goProgram is a program of the Go installation, with the output that goes with it.
type goProgram struct {
	name, source, output string
	unordered            bool
}

func (p goProgram) expects(got outcome) bool { return p.same(got, outcome{output: p.output}) }

func (p goProgram) same(a, b outcome) bool {
	lines := func(o outcome) []string {
		lines := strings.Split(sourceLine.ReplaceAllString(strings.TrimSpace(o.output), ""), "\n")
		if p.unordered {
			slices.Sort(lines)
		}
		return lines
	}
	return a.status == b.status && slices.Equal(lines(a), lines(b))
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func goOutput(t *testing.T, args ...string) string {
	output, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

var (
	beyondTheLanguage = regexp.MustCompile(`(?m)^(import)?\s*([\w.]+ )?"(unsafe|runtime(/\w+)?|os/exec|C)"`)
	sourceLine        = regexp.MustCompile(`\w+\.go:\d+`) // as log prints it
	usesNetwork       = regexp.MustCompile(`\.(Dial|Listen|Lookup(Host|IP|Addr)|SendMail)\w*\(|\bhttp\.(Get|Head|Post\w*|DefaultClient)\b`)
)

// examples returns the standard library's examples that state their output and can stand alone.
func examples(t *testing.T) (programs []goProgram) {
	root := filepath.Join(goOutput(t, "env", "GOROOT"), "src")
	for path := range strings.FieldsSeq(goOutput(t, "list", "std")) {
		if strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor") {
			continue
		}
		files, _ := filepath.Glob(filepath.Join(root, path, "*example*_test.go"))
		for _, name := range slices.DeleteFunc(files, isForAnotherSystem) {
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			for _, example := range doc.Examples(file) {
				var source bytes.Buffer
				if example.Output == "" || example.Play == nil || format.Node(&source, fset, example.Play) != nil ||
					beyondTheLanguage.Match(source.Bytes()) || usesNetwork.Match(source.Bytes()) && !strings.Contains(source.String(), "httptest.New") {
					continue
				}
				programs = append(programs, goProgram{path + "." + example.Name, source.String(), example.Output, example.Unordered})
			}
		}
	}
	return programs
}

func isForAnotherSystem(path string) bool {
	matches, _ := build.Default.MatchFile(filepath.Split(path))
	return !matches
}

// selfChecking returns the programs of $GOROOT/test, which print nothing, or what a file beside them holds.
func selfChecking(t *testing.T) (programs []goProgram) {
	paths, _ := filepath.Glob(filepath.Join(goOutput(t, "env", "GOROOT"), "test", "*.go"))
	if len(paths) == 0 {
		testenv.Skip(t, "this Go installation has no folder test")
	}
	for _, path := range slices.DeleteFunc(paths, isForAnotherSystem) {
		if source := read(t, path); strings.HasPrefix(source, "// run\n") && !beyondTheLanguage.MatchString(source) {
			output, _ := os.ReadFile(strings.TrimSuffix(path, ".go") + ".out")
			programs = append(programs, goProgram{name: filepath.Base(path), source: source, output: string(output)})
		}
	}
	return programs
}

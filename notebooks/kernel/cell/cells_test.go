package cell

import (
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// transcript reads a file of cells. Each starts with a line "--", and the lines
// that start with "> " are what it should put out.
func transcript(t testing.TB, path string) (cells, outputs []string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range strings.Split("\n"+string(text), "\n--\n")[1:] {
		code, output, _ := strings.Cut(part, "\n> ")
		cells = append(cells, code)
		outputs = append(outputs, strings.TrimSpace(strings.ReplaceAll(output, "\n> ", "\n")))
	}
	return cells, outputs
}

func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n := newNotebook(t)
			cells, outputs := transcript(t, path)
			for i, code := range cells {
				if got := n.run(t.Context(), code); got != outputs[i] {
					t.Errorf("cell %d:\n%s\ngot:\n%s\nwant:\n%s", i+1, code, got, outputs[i])
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	cells, _ := transcript(f, "testdata/language.txt")
	for _, code := range cells {
		f.Add(code)
	}
	n := newNotebook(f)
	f.Fuzz(func(t *testing.T, code string) {
		n.Complete(code)
		parts, _ := parse(token.NewFileSet(), fileName(0), code)
		for _, p := range parts {
			if !p.node.Pos().IsValid() {
				t.Error("a part has no position")
			}
		}
	})
}

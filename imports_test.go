package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/isogloss/isogloss/"

// layers is the floor plan of docs/development.md. A folder has one layer, whether it lies under pkg or
// under internal. A package may import from its own folder and from lower layers.
var layers = map[string]int{
	"lists": -3, "file": -2, "spec": -1, "geo": -1, // the others read files, strict YAML and geometry
	"configs": 0, "pkg": 0, "internal": 0, "chart": 0, "stats": 0, "table": 0, "testenv": 0, "text": 0,
	"corpus": 1, "run": 1, "vectors": 1,
	"design": 2, "mt": 2,
	"learn":       3,
	"results":     4,
	"study":       5,
	"cli":         6,
	"experiments": 7,
	"notebooks":   8,
	".":           9, "bench": 9, "docs": 9,
}

// algorithms know nothing of files, specs or tasks.
var algorithms = []string{"pkg/learn", "internal/learn", "pkg/stats", "internal/stats", "pkg/design", "internal/mt/mtscore",
	"internal/text/sentence", "pkg/text/token", "internal/vectors/word2vec"}

func folderOf(dir string) string {
	parts := strings.Split(dir, "/")
	if within(dir, "pkg", "internal") && len(parts) > 1 {
		return parts[1]
	}
	return parts[0]
}

func within(path string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(path+"/", parent+"/") })
}

func allowed(dir, imported string) bool {
	own, ours := strings.CutPrefix(imported, module)
	switch {
	case imported == "C":
		return false
	case within(imported, "github.com/goplus/ixgo", "github.com/go-zeromq/zmq4"):
		return within(dir, "notebooks/kernel")
	case within(dir, algorithms...) && within(own, "os", "internal/file", "pkg/spec"):
		return false
	case within(dir, "pkg", "internal") && own == "configs":
		return false
	}
	return !ours || folderOf(own) == folderOf(dir) || layers[folderOf(own)] < layers[folderOf(dir)]
}

func TestImportsKeepToTheLayers(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir = filepath.ToSlash(dir); dir != "." && strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		if _, placed := layers[folderOf(dir)]; !placed && found.Name != "" {
			t.Errorf("%s has no layer", dir)
		}
		for _, imported := range found.Imports {
			if checked++; !allowed(dir, imported) {
				t.Errorf("%s imports %s", dir, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatal(checked, err)
	}
}

// A task's key follows package chart only if its value can hold a chart.Drawing, and AddFigure is what makes one.
func TestTasksDrawOnlyThroughAddFigure(t *testing.T) {
	draws := regexp.MustCompile(`\bchart\.(Draw|Render|SVG|PDF)\b`)
	var drawing []string
	for _, pattern := range []string{"*/*/*.go", "*/*/*/*.go"} {
		names, _ := fs.Glob(os.DirFS("."), pattern) // the patterns are sound
		for _, name := range names {
			source, _ := os.ReadFile(name)
			if within(name, "pkg", "internal", "experiments") && !strings.HasSuffix(name, "_test.go") && draws.Match(source) {
				drawing = append(drawing, name)
			}
		}
	}
	if want := []string{"pkg/cli/diff.go", "pkg/results/output.go", "pkg/results/pdf.go"}; !slices.Equal(drawing, want) {
		t.Errorf("%v draw, and only %v should; the first and the last run in no task", drawing, want)
	}
}

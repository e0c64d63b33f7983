package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/isogloss/isogloss/"

// layers is the floor plan of docs/development.md. A package may import from its own
// folder and from lower layers.
var layers = map[string]int{
	"pkg/file": -2, "pkg/spec": -1, // the others read files, and strict YAML
	"configs": 0, "pkg": 0, "pkg/chart": 0, "pkg/stats": 0, "pkg/table": 0, "pkg/testenv": 0, "pkg/text": 0,
	"pkg/corpus": 1, "pkg/learn": 1, "pkg/run": 1, "pkg/vectors": 1,
	"pkg/mt":      2,
	"pkg/results": 3,
	"pkg/study":   4,
	"pkg/cli":     5,
	"experiments": 6,
	"notebooks":   7,
	".":           8, "bench": 8, "docs": 8,
}

// algorithms know nothing of files, specs or tasks.
var algorithms = []string{"pkg/learn", "pkg/stats", "pkg/corpus/split", "pkg/mt/mtscore", "pkg/text/sentence", "pkg/text/token",
	"pkg/vectors/word2vec"}

func folderOf(dir string) string {
	parts := strings.Split(dir, "/")
	if parts[0] == "pkg" && len(parts) > 1 {
		return "pkg/" + parts[1]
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
	case within(dir, algorithms...) && within(own, "os", "pkg/file", "pkg/spec"):
		return false
	case within(dir, "pkg") && own == "configs":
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

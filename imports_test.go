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

// forbidden returns the beginnings of the import paths that a package may not have.
func forbidden(dir string) []string {
	algorithms := []string{"cnn", "delta", "document", "keyness", "linear", "matrix", "mtscore", "ngram", "sentence", "split",
		"stats", "token", "weighting", "word2vec"}
	var paths []string
	if !strings.HasPrefix(dir, "notebooks/kernel") {
		paths = append(paths, "github.com/traefik/yaegi", "github.com/go-zeromq/zmq4")
	}
	if !strings.HasPrefix(dir, "notebooks") {
		paths = append(paths, module+"notebooks")
	}
	if strings.HasPrefix(dir, "pkg") {
		paths = append(paths, module+"experiments", module+"configs")
	}
	if slices.Contains(algorithms, strings.TrimPrefix(dir, "pkg/")) {
		paths = append(paths, "os", "github.com/spf13/cobra", module+"pkg/spec", module+"pkg/task", module+"pkg/study",
			module+"pkg/results", module+"pkg/textfile")
	}
	return append(paths, "C")
}

func TestImportsGoOneWay(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		for _, imported := range found.Imports {
			checked++
			if slices.ContainsFunc(forbidden(dir), func(path string) bool { return strings.HasPrefix(imported+"/", path+"/") }) {
				t.Errorf("%s imports %s", dir, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatal(checked, err)
	}
}

package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/testenv"
)

func shippedNotebooks(t *testing.T) []string {
	paths, _ := filepath.Glob("../*.ipynb")
	if len(paths) == 0 {
		t.Fatal("found no notebooks")
	}
	return paths
}

var machinePath = regexp.MustCompile(`[\s"'(]/(tmp|home|root|work|var|Users)/`)

// checkExecuted checks that a notebook ran from top to bottom, and shows a picture.
func checkExecuted(t *testing.T, path string) {
	var notebook struct {
		Cells []struct {
			Type     string `json:"cell_type"`
			Count    int    `json:"execution_count"`
			Metadata struct{ Execution any }
			Outputs  []struct {
				Type string `json:"output_type"`
				Data map[string]json.RawMessage
				Text json.RawMessage
			}
		}
	}
	readJSON(t, path, &notebook)
	count, pictures := 0, 0
	for _, cell := range notebook.Cells {
		if cell.Type != "code" {
			continue
		}
		if count++; cell.Count != count || cell.Metadata.Execution != nil {
			t.Errorf("%s: cell %d ran out of order or has timestamps; run kernel execute on it", path, count)
		}
		for _, output := range cell.Outputs {
			text := string(output.Text) + string(output.Data["text/plain"])
			if output.Type == "error" || machinePath.MatchString(text) || strings.Contains(text, `no rows"`) {
				t.Errorf("%s: cell %d shows an error, a path or an empty table: %s", path, count, text)
			}
			if output.Data["image/png"] != nil {
				pictures++
			}
		}
	}
	if pictures == 0 {
		t.Errorf("%s shows no picture", path)
	}
}

func TestNotebooksAreSavedWithTheirOutputs(t *testing.T) {
	for _, path := range shippedNotebooks(t) {
		checkExecuted(t, path)
	}
}

func TestNotebooksRunInJupyterWithoutData(t *testing.T) {
	testenv.Python(t)
	root := t.TempDir()
	t.Setenv("ISOGLOSS_CACHE", filepath.Join(root, "cache"))
	t.Setenv("ISOGLOSS_DATA", "")
	results, err := filepath.Abs("../../results")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.Symlink(results, filepath.Join(root, "results")), os.CopyFS(filepath.Join(root, "notebooks"), os.DirFS(".."))); err != nil {
		t.Fatal(err)
	}
	var copies []string
	for _, path := range shippedNotebooks(t) {
		copies = append(copies, filepath.Join(root, "notebooks", filepath.Base(path)))
	}
	if err := executeNotebooks(copies); err != nil {
		t.Fatal(err)
	}
	for _, path := range copies {
		checkExecuted(t, path)
	}
}

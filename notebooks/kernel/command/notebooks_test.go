package command

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/notebooks/kernel/cell"
	"github.com/isogloss/isogloss/notebooks/kernel/display"
	"github.com/isogloss/isogloss/pkg/results"
)

func shippedNotebooks(t *testing.T) []string {
	paths, _ := filepath.Glob("../../*.ipynb")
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

func TestNotebooksRunInJupyter(t *testing.T) {
	testenv.Python(t)
	root, novels, posts := t.TempDir(), testenv.Data(t, "british-fiction"), testenv.Data(t, "smg-ch")
	t.Setenv("ISOGLOSS_CACHE", filepath.Join(root, "cache"))
	t.Setenv("ISOGLOSS_DATA", root) // which gets the data sets that a notebook may need
	results, err := filepath.Abs("../../../results")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.Symlink(novels, filepath.Join(root, "british-fiction")), os.Symlink(results, filepath.Join(root, "results")),
		os.Symlink(posts, filepath.Join(root, "smg-ch")), os.CopyFS(filepath.Join(root, "notebooks"), os.DirFS("../.."))); err != nil {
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

// runCells runs a notebook's code without Jupyter, and returns how many pictures it shows.
func runCells(t *testing.T, cells []string) (pictures int) {
	count := func(data display.Data) {
		if data.Data[display.MIMETypePNG] != nil {
			pictures++
		}
	}
	session := cell.NewSession(cell.Options{Stdout: t.Output(), Stderr: t.Output(), Display: count})
	for i, code := range cells {
		shown, err := session.Run(t.Context(), i+1, code)
		if err != nil {
			t.Fatal(err)
		}
		count(shown)
	}
	return pictures
}

// testdata/released holds the code of the notebooks of each release, with "--" between cells.
func TestReleasedNotebooksRunUnchanged(t *testing.T) {
	data := os.Getenv("ISOGLOSS_DATA")
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	t.Setenv("ISOGLOSS_DATA", "")
	t.Chdir("../..")
	paths, _ := filepath.Glob("kernel/command/testdata/released/*/*.txt")
	if len(paths) != 6+7 {
		t.Fatal(paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			if strings.Contains(path, "stylometry") {
				t.Setenv("ISOGLOSS_DATA", data)
				testenv.Data(t)
			}
			code, err := os.ReadFile(path)
			if err != nil || runCells(t, strings.Split(string(code), "\n--\n")) == 0 {
				t.Error("no picture", err)
			}
		})
	}
}

func TestWrittenNotebookRuns(t *testing.T) {
	for _, tree := range []string{"dialects", "formality"} {
		path, err := writeNotebook("../../../results/"+tree, filepath.Join(t.TempDir(), "new", "mine.ipynb"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := writeNotebook("../../../results/"+tree, path); err == nil || !strings.Contains(err.Error(), "exists already") {
			t.Errorf("writing over a notebook: %v", err)
		}
		var notebook struct {
			Cells []struct {
				Type   string `json:"cell_type"`
				Source string
			}
		}
		readJSON(t, path, &notebook)
		var cells []string
		for _, cell := range notebook.Cells {
			if cell.Type == "code" {
				cells = append(cells, cell.Source)
			}
		}
		t.Run(tree, func(t *testing.T) {
			if t.Chdir(filepath.Dir(path)); runCells(t, cells) == 0 {
				t.Error("no picture")
			}
		})
	}
}

// JupyterLab serves only the folder that it was started in, or given.
func TestLinksOpenInJupyterLabAsTheReadmeStartsIt(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil || !regexp.MustCompile(`(?m)^jupyter lab *(#.*)?$`).Match(readme) {
		t.Error("the README must start JupyterLab in the repository's root", err)
	}
	for _, path := range shippedNotebooks(t) {
		content, _ := os.ReadFile(path)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[)#]`).FindAllSubmatch(content, -1) {
			target := filepath.Join("notebooks", string(link[1]))
			if _, err := os.Stat(filepath.Join("../../..", target)); err != nil || !filepath.IsLocal(target) {
				t.Errorf("%s links to %s", path, link[1])
			}
		}
	}
}

func TestWrittenPlotsNameTheClassesOfTheirScores(t *testing.T) {
	for classes, want := range map[string]string{
		"": `.Axes("F1")`, "a+b+c": `.Panels("classes")`, "a+b,a+b+c": `.Panels("classes")`, "1,2,3,4,5,6,7,8,9": `.Panels("classes")`,
	} {
		var rows []results.SummaryRow
		for name := range strings.SplitSeq(classes, ",") {
			rows = append(rows, results.OneRun(results.Condition{Classes: name}, "f1", 0.5, 0.4, 0.6, 10))
		}
		if code := plotOf(rows); !strings.HasSuffix(code, want) {
			t.Errorf("%q gives %s", classes, code)
		}
	}
}

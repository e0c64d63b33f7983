package experiments_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	awkward = `<b>=1+1 & 50%_a/b`
	formula = `=SUM(A1,"x")\end{tabular}#$`

	awkwardSpec = `name: labels
corpora:
  en: {path: texts.csv, language: en, group: group}
features:
  words: {of: words, top: 40}
experiments:
  sizes: {kind: describe, permutations: 19}
  scores: {kind: classify, seeds: [1, 2], folds: 3}
  shifts: {kind: usage, seeds: [1], deals: 4, epochs: 1, save: vec}
  keys: {kind: keyness}
  stages: {kind: pipeline}
`
)

func check[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// awkwardCorpus is a user's table whose classes and groups have awkward names.
func awkwardCorpus() string {
	texts, _ := synthetic.Generate(synthetic.Default())
	var file strings.Builder
	rows := [][]string{{"text", "label", "group"}}
	for _, text := range texts.Texts {
		if label := map[string]string{"Coast": awkward, "Hills": formula}[text.Label]; label != "" {
			rows = append(rows, []string{strings.Join(text.Sentences, " "), label, label + text.Group})
		}
	}
	check(0, csv.NewWriter(&file).WriteAll(rows))
	return file.String()
}

func TestAwkwardLabelsStayText(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": awkwardSpec, "texts.csv": awkwardCorpus()})
	tree := studytest.Run(t, "s.yaml")
	t.Run("report", func(t *testing.T) {
		page := string(check(tree.Read("report.html")))
		cells := regexp.MustCompile(`<td[^>]*>([^<]*)`).FindAllStringSubmatch(page, -1)
		if strings.Contains(page, "<b>=1") || !slices.ContainsFunc(cells, func(cell []string) bool { return html.UnescapeString(cell[1]) == awkward }) {
			t.Error("the label is markup, or no cell has it")
		}
	})
	t.Run("files", func(t *testing.T) {
		for _, name := range tree.Names() {
			if !regexp.MustCompile(`^\w[\w+.-]*(/\w[\w+.-]*)*$`).MatchString(name) && name != "local/.gitignore" {
				t.Errorf("a file is called %s", name)
			}
			if data := check(tree.Read(name)); path.Ext(name) == ".svg" {
				checkSVG(t, name, data)
			} else if strings.HasSuffix(name, ".csv.gz") {
				checkSpreadsheet(t, name, check(gzip.NewReader(bytes.NewReader(data))))
			} else if path.Ext(name) == ".csv" {
				checkSpreadsheet(t, name, bytes.NewReader(data))
			}
		}
	})
	t.Run("read back", func(t *testing.T) {
		for name, column := range map[string]string{"sizes/statistics.csv": "class", "scores/predictions.csv.gz": "predicted",
			"scores/weights.csv": "class", "shifts/words.csv": "variety", "keys/keyness.csv": "favours", "tables/sizes-statistics.csv": "class"} {
			studytest.Rows(t, tree, name, column+"="+awkward)
			studytest.Rows(t, tree, name, column+"="+formula)
		}
		for _, trees := range [][]string{{tree.Dir}, {tree.Dir, studytest.Run(t, tree.Dir+"/spec.yaml", "--base", ".").Dir}} {
			status, out, log := studytest.Command(t, append([]string{"diff", "--format", "csv"}, trees...)...)
			if status != 0 {
				t.Fatalf("diff ended with status %d: %s", status, log)
			}
			checkSpreadsheet(t, "diff", strings.NewReader(out))
			studytest.Select(t, check(table.ReadCSV(strings.NewReader(out))), "item="+awkward)
		}
	})
	t.Run("LaTeX", func(t *testing.T) { checkLaTeX(t, tree) })
}

// checkSpreadsheet looks for cells that a spreadsheet would take as formulas.
func checkSpreadsheet(t *testing.T, name string, file io.Reader) {
	for _, record := range check(csv.NewReader(file).ReadAll()) {
		for _, cell := range record {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				t.Fatalf("%s has the formula %s", name, cell)
			}
		}
	}
}

func checkSVG(t *testing.T, name string, data []byte) {
	for tokens := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := tokens.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if start, _ := token.(xml.StartElement); err != nil || start.Name.Local == "b" {
			t.Fatalf("%s has the label as markup: %v", name, err)
		}
	}
}

func checkLaTeX(t *testing.T, tree *results.Tree) {
	if !bytes.Contains(check(tree.Read("tables/sizes-statistics.tex")), []byte(`\textless{}b\textgreater{}=1+1 \& 50\%\_a/b`)) {
		t.Error("the table lacks the escaped label")
	}
	pdflatex, document := testenv.Program(t, "pdflatex"), "\\documentclass{article}\\begin{document}\n"
	for _, name := range tree.Names() {
		if path.Ext(name) == ".tex" {
			document += fmt.Sprintf("%s\\clearpage\n", check(tree.Read(name)))
		}
	}
	check(0, os.WriteFile("all.tex", []byte(document+"\\end{document}\n"), 0o666))
	if log, err := exec.CommandContext(t.Context(), pdflatex, "-interaction=nonstopmode", "-halt-on-error", "all.tex").CombinedOutput(); err != nil {
		t.Errorf("pdflatex: %v\n%s", err, log[max(0, len(log)-1500):])
	}
}

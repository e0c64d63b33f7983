package command

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/results"
)

// Notebook returns the command that writes a notebook for a results tree.
func Notebook() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use: "notebook TREE", Short: "Write a Jupyter notebook that explores a results tree", Args: cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			written, err := writeNotebook(args[0], out)
			if err == nil {
				fmt.Fprintf(c.OutOrStdout(), "Wrote %s. Open it in JupyterLab, after 'isogloss kernel install'.\n", written)
			}
			return err
		},
	}
	command.Flags().StringVarP(&out, "out", "o", "", "the file to write (default: the tree's name with .ipynb, beside the tree)")
	return command
}

func writeNotebook(dir, out string) (string, error) {
	tree, err := results.Open(dir)
	if err != nil {
		return "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if out, err = filepath.Abs(cmp.Or(out, dir+".ipynb")); err != nil {
		return "", err
	}
	if _, err := os.Lstat(out); !errors.Is(err, fs.ErrNotExist) {
		return "", cmp.Or(err, fmt.Errorf("%s exists already; remove it, or name another file with --out", out))
	}
	if relative, err := filepath.Rel(filepath.Dir(out), dir); err == nil { // so that the two can move together
		dir = relative
	}
	content, err := json.MarshalIndent(map[string]any{
		"cells": explore(tree, filepath.ToSlash(dir)), "nbformat": 4, "nbformat_minor": 5,
		"metadata": map[string]any{"kernelspec": map[string]string{"name": kernelName, "display_name": displayName, "language": "go"}},
	}, "", " ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(out), 0o777)
	}
	if err != nil {
		return "", err
	}
	return out, atomicfile.Write(out, append(content, '\n'), 0o666)
}

type cells []map[string]any

func (c *cells) add(kind, source string) map[string]any {
	cell := map[string]any{"id": fmt.Sprint("cell-", len(*c)), "cell_type": kind, "metadata": map[string]any{}, "source": source}
	*c = append(*c, cell)
	return cell
}

func (c *cells) code(format string, args ...any) {
	cell := c.add("code", fmt.Sprintf(format, args...))
	cell["execution_count"], cell["outputs"] = nil, []any{}
}

func (c *cells) text(source string) { c.add("markdown", source) }

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&#~|!]")

// plain keeps a text from being read as Markdown, HTML or mathematics.
func plain(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	text = markup.ReplaceAllStringFunc(text, func(mark string) string { return fmt.Sprintf("&#%d;", mark[0]) })
	return strings.ReplaceAll(text, "$", "<span>$</span>")
}

func explore(tree *results.Tree, dir string) (c cells) {
	title := plain(cmp.Or(tree.Manifest.Title, tree.Manifest.Name))
	c.text("# " + title + "\n\nRun all the cells, then change any. Tab completes a name, and Shift+Tab shows its type.")
	c.code("import \"github.com/isogloss/isogloss/notebooks/lab\"\n\nresults := lab.Open(%q)\nresults", dir)
	c.text("Why a result may mislead, if at all:")
	c.code("results.Warnings()")
	if tree.Has(results.Claims.Name) {
		c.text("Whether the spec's claims hold:")
		c.code("results.Claims()")
	}
	if tree.Has(results.PublishedFile) {
		c.text("The published values, beside ours:")
		c.code("results.Published().Show(0)")
	}
	for _, section := range tree.Manifest.Experiments {
		rows, _ := results.Summary.Read(tree.In(section.Folder)) // not every kind has scores
		if len(section.Tables)+len(section.Figures)+len(rows) > 0 {
			c.text("## " + plain(section.Name))
		}
		for _, shown := range section.Tables {
			c.text(plain(shown.Caption))
			c.code("results.Table(%q)", path.Base(shown.Path))
		}
		for _, shown := range section.Figures {
			c.text(plain(shown.Caption))
			c.code("results.Figure(%q)", path.Base(shown.Path))
		}
		if tree.In(section.Folder).Has(sweep.File) {
			c.text("The results of all the sweep's points are a frame, to filter, group and plot.")
			c.code("results.Summary(%q)", section.Name)
		} else if len(rows) > 0 {
			c.text("The scores behind these are a frame, to filter, group and plot.")
			c.code("scores := results.Summary(%q).Where(\"metric\", %q)\nscores.Sort(\"classes\", \"mean\")", section.Name, rows[0].Metric)
			c.code("%s", plotOf(rows))
		}
	}
	c.text("## All that the tree holds\n\n`results.Table(name)` reads a table or a data file, and `results.Figure(name)` a figure.")
	c.code("results.Contents().Show(0)")
	return c
}

// plotOf returns the code of a plot in which each score has a dot of its own, and each comparison a panel.
func plotOf(rows []results.SummaryRow) string {
	const mostPanels = 8
	rows = lists.Filter(rows, func(row results.SummaryRow) bool { return row.Metric == rows[0].Metric })
	classes := lists.Distinct(rows, func(row results.SummaryRow) string { return row.Classes })
	corpora := lists.Distinct(rows, func(row results.SummaryRow) string { return row.Corpus })
	code := "scores"
	if len(classes) > mostPanels {
		classes = classes[len(classes)-1:]
		code = fmt.Sprintf("scores.Where(\"classes\", %q)", classes[0])
	}
	code += `.Label("method", func(r lab.Row) string { return strings.Trim(r.Text("features")+", "+r.Text("model"), ", ") }).
	Dots("method", "mean").Interval("low", "high").Horizontal()` + fmt.Sprintf(".Axes(%q)", results.MetricTitle(rows[0].Metric))
	if len(corpora) > 1 {
		code += `.By("corpus")`
	}
	if classes[0] != "" || len(classes) > 1 { // a single panel too says which classes were told apart
		code += `.Panels("classes")`
	}
	return "import \"strings\"\n\n" + code
}

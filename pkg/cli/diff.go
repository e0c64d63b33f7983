package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

type diffCall struct {
	plot   string
	format *format
}

func diffCommand() *cobra.Command {
	call := &diffCall{}
	command := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Say whether two results trees really differ, or how one varies across its seeds",
		Long: "With two results trees, give each cell a verdict: same, rounding, noise, unknown, changed or missing.\n" +
			"The exit status is 1 if any is changed or missing, and 2 if a tree cannot be read.\n\n" +
			"With one, show how its scores, comparisons and ranked lists vary across its seeds.",
		Args: cobra.RangeArgs(1, 2),
		RunE: call.run,
	}
	command.Flags().StringVar(&call.plot, "plot", "", "draw the seeds of one tree into this .png or .svg `file`")
	call.format = formatFlag(command)
	return command
}

func (c *diffCall) run(command *cobra.Command, args []string) error {
	if c.plot != "" && (len(args) > 1 || !slices.Contains([]string{".png", ".svg"}, strings.ToLower(filepath.Ext(c.plot)))) {
		return wrongCall("--plot takes a .png or .svg file, and draws the seeds of one tree")
	}
	trees, err := lists.TryMap(args, results.Open)
	if err != nil {
		return wrongCall("%v", err)
	}
	if len(trees) == 1 {
		return c.seeds(command, trees[0])
	}
	return c.compare(command, trees[0], trees[1])
}

// prose returns where sentences go: around a table for people, and apart from one for programs.
func (c *diffCall) prose(command *cobra.Command) io.Writer {
	if *c.format == "text" {
		return command.OutOrStdout()
	}
	return command.ErrOrStderr()
}

func (c *diffCall) compare(command *cobra.Command, a, b *results.Tree) error {
	comparison, err := diff.Compare(a, b)
	if err != nil {
		return wrongCall("%v", err)
	}
	fmt.Fprintf(c.prose(command), "%s\n", differencesText(comparison.Differences))
	err = c.print(command, comparison.Table(), comparisonText(comparison), append(comparison.Notes, comparison.Headline(), "Cells: "+comparison.Summary()+"."))
	if err == nil && comparison.Failed() {
		return errFinding
	}
	return err
}

func (c *diffCall) seeds(command *cobra.Command, tree *results.Tree) error {
	spread, err := diff.AcrossSeeds(tree)
	if err != nil {
		return wrongCall("%v", err)
	}
	if c.plot == "" && len(spread.Series) > 0 {
		spread.Notes = append(spread.Notes, "For a picture, add --plot seeds.png.")
	}
	if err := c.print(command, spread.Table(), spreadText(spread), spread.Notes); err != nil || c.plot == "" {
		return err
	}
	return writePlot(c.plot, spread)
}

// print gives a table in the chosen format, or its text for people, and then the notes.
func (c *diffCall) print(command *cobra.Command, t *table.Table, text []byte, notes []string) (err error) {
	if *c.format == "text" {
		_, err = command.OutOrStdout().Write(text)
	} else {
		err = c.format.print(command, t)
	}
	for _, note := range notes {
		fmt.Fprintf(c.prose(command), "%s", table.New(note).Text()) // blanks what a terminal would obey
	}
	return err
}

func writePlot(name string, spread *diff.Spread) error {
	figure, err := spread.Chart()
	if err != nil {
		return err
	}
	picture, svg, err := chart.Render(figure)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(name), ".svg") {
		picture = svg
	}
	return atomicfile.Write(name, picture, 0o666)
}

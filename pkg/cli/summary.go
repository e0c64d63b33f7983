package cli

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/table"
)

// deliver writes a run's tree and tells the user of it.
func (c *runCall) deliver(command *cobra.Command, tree *results.Tree, out string) error {
	out, err := tree.Save(command.Context(), out, command.ErrOrStderr())
	if err != nil {
		return err
	}
	for _, section := range slices.Concat(tree.Manifest.Corpora, tree.Manifest.Experiments) {
		for _, warning := range section.Warnings {
			fmt.Fprintf(command.ErrOrStderr(), "warning: %s: %s\n", section.Name, warning)
		}
	}
	last := command.OutOrStdout()
	if *c.format == "text" {
		err = cmp.Or(printTables(last, tree), printVerdicts(last, tree))
	} else {
		last, err = command.ErrOrStderr(), printScores(command, c.format, tree)
	}
	fmt.Fprintf(last, "Results are in %s; start with report.html.\n", out)
	return err
}

func taskTable(graph *schedule.Graph, pending []*schedule.Job) *table.Table {
	states := map[*schedule.Job]string{}
	for _, job := range pending {
		states[job] = "to run"
	}
	t := table.New("state", "task")
	for _, job := range graph.Jobs {
		if states[job] == "" && !graph.Cached(job) {
			states[job] = "not needed"
		}
		t.Add(cmp.Or(states[job], "cached"), job.Name)
	}
	return t
}

// printTables prints each experiment's first table, if it is small.
func printTables(out io.Writer, tree *results.Tree) error {
	const mostRows, mostColumns = 30, 12
	for _, section := range tree.Manifest.Experiments {
		if len(section.Tables) == 0 {
			continue
		}
		first, err := tree.Table(section.Tables[0].Path + ".csv")
		if err != nil {
			return err
		}
		if len(first.Rows) <= mostRows && len(first.Columns) <= mostColumns {
			fmt.Fprintf(out, "%s: %s\n%s\n", section.Name, section.Tables[0].Caption, tree.Titles.Table(first).Text())
		}
	}
	return nil
}

// printVerdicts prints the claims, or else what each experiment found.
func printVerdicts(out io.Writer, tree *results.Tree) error {
	claims, err := results.Claims.Read(tree.In(""))
	if claims == nil {
		for _, section := range tree.Manifest.Experiments {
			for _, finding := range section.Findings {
				fmt.Fprintf(out, "%s: %s\n", section.Name, finding)
			}
		}
		return err
	}
	fmt.Fprintln(out, results.Tally(claims))
	for _, c := range claims {
		if c.Exhibit != "" {
			c.Evidence += " See " + c.Exhibit + "."
		}
		fmt.Fprintf(out, "%-10s %s\n%10s %s\n", c.Verdict, c.Claim, "", c.Evidence)
	}
	return nil
}

// printScores prints the rows of every summary, each with its folder.
func printScores(command *cobra.Command, f *format, tree *results.Tree) error {
	all := table.New(append([]string{"experiment"}, results.Summary.Table(nil).Columns...)...)
	for _, name := range tree.Names() {
		if tree.Manifest.Roles[name].Role != results.RoleSummary {
			continue
		}
		rows, err := results.Summary.Read(tree.In(path.Dir(name)))
		if err != nil {
			return err
		}
		for _, row := range results.Summary.Table(rows).Rows {
			all.Rows = append(all.Rows, append([]table.Cell{{Text: path.Dir(name)}}, row...))
		}
	}
	return f.print(command, all)
}

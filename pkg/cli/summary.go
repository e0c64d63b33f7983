package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/table"
)

// deliver writes a run's tree and tells the user of it.
func (c *runCall) deliver(command *cobra.Command, tree *results.Tree, out string) error {
	kept, err := tree.Write(command.Context(), out)
	for _, name := range kept {
		fmt.Fprintf(command.ErrOrStderr(), "a file that you had edited or added is now %s\n", filepath.Join(out, name))
	}
	if err != nil {
		return err
	}
	return summarise(command, tree, out)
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

// summarise prints the warnings, each experiment's first table if it is small, and where
// the rest is.
func summarise(command *cobra.Command, tree *results.Tree, out string) error {
	const mostRows, mostColumns = 30, 12
	for _, section := range slices.Concat(tree.Manifest.Corpora, tree.Manifest.Experiments) {
		for _, warning := range section.Warnings {
			fmt.Fprintf(command.ErrOrStderr(), "warning: %s: %s\n", section.Name, warning)
		}
	}
	for _, section := range tree.Manifest.Experiments {
		if len(section.Tables) == 0 {
			continue
		}
		first, err := tree.Table(section.Tables[0].Path + ".csv")
		if err != nil {
			return err
		}
		if len(first.Rows) <= mostRows && len(first.Columns) <= mostColumns {
			fmt.Fprintf(command.OutOrStdout(), "%s: %s\n%s\n", section.Name, section.Tables[0].Caption, first.Text())
		}
	}
	_, err := fmt.Fprintf(command.OutOrStdout(), "Results are in %s; start with report.html.\n", out)
	return err
}

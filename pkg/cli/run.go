package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/schedule"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

type runCall struct {
	program study.Program
	request study.Request
	out     string
	jobs    int
	format  *format
}

func runCommand(program study.Program) *cobra.Command {
	call := &runCall{program: program}
	command := &cobra.Command{
		Use:   "run SPEC",
		Short: "Run a spec's experiments and write their results tree",
		Long: "Run a spec's experiments and write their results tree.\n\n" +
			"SPEC is a YAML file, or one of the shipped specs: " + strings.Join(program.Shipped(), ", ") + ".",
		Args: cobra.ExactArgs(1),
		RunE: call.run,
	}
	specFlags(command, &call.request)
	flags := command.Flags()
	flags.StringVar(&call.out, "out", "", "the `folder` for the results (default results/<name>)")
	flags.StringSliceVar(&call.request.Only, "only", nil, "run this `experiment` only; may be repeated")
	flags.IntVar(&call.jobs, "jobs", runtime.GOMAXPROCS(0), "how many tasks run at once")
	flags.BoolVar(&call.request.DryRun, "dry-run", false, "list the tasks and which are cached, and run none")
	call.format = formatFlag(command)
	return command
}

// specFlags gives a command the flags that say how to read a spec.
func specFlags(command *cobra.Command, request *study.Request) {
	flags := command.Flags()
	flags.StringArrayVar(&request.Set, "set", nil, "override a value of the spec: `key.path=value`; may be repeated")
	flags.StringVar(&request.Base, "base", "", "the `folder` that relative paths start at (default the spec's)")
	flags.BoolVar(&request.Yes, "yes", false, "install what translation needs without asking")
}

func (c *runCall) run(command *cobra.Command, args []string) error {
	ctx, log := command.Context(), command.ErrOrStderr()
	if c.jobs < 1 {
		return wrongCall("--jobs must be 1 or more")
	}
	c.request.Spec, c.request.Log, c.request.Downloading = args[0], log, downloadProgress(log)
	s, err := study.Plan(ctx, c.program, c.request)
	if err != nil {
		return err
	}
	out := cmp.Or(c.out, s.DefaultFolder())
	if err := results.CheckFolder(ctx, out); err != nil {
		return wrongCall("%v", err)
	}
	pending := s.Graph.Pending()
	fmt.Fprintf(log, "%s: %d tasks, %d to run\n", s.Top.Name, len(s.Graph.Jobs), len(pending))
	if c.request.DryRun {
		return c.format.print(command, taskTable(s.Graph, pending))
	}
	tree, err := s.Run(ctx, schedule.Local{Workers: c.jobs}, pending, jobProgress(log, len(pending)))
	if err != nil {
		return err
	}
	kept, err := tree.Write(ctx, out)
	for _, name := range kept {
		fmt.Fprintf(log, "a file that you had edited or added is now %s\n", filepath.Join(out, name))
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

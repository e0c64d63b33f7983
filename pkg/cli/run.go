package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/internal/run/slurm"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
)

type runCall struct {
	program study.Program
	request study.Request
	out     string
	where   executorFlags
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
	call.where.register(command)
	flags.BoolVar(&call.request.DryRun, "dry-run", false, "list the tasks and which are cached, and run none")
	call.format = formatFlag(command)
	return command
}

// specFlags gives a command the flags that say how to read a spec.
func specFlags(command *cobra.Command, request *study.Request) {
	flags := command.Flags()
	flags.StringArrayVar(&request.Set, "set", nil, "override a value of the spec: `key.path=value`; may be repeated")
	flags.StringVar(&request.Base, "base", "", "the `folder` that relative paths start at (default the spec's)")
	flags.BoolVar(&request.Yes, "yes", false, "install what pretrained models need without asking")
}

func (c *runCall) run(command *cobra.Command, args []string) error {
	ctx, log := command.Context(), command.ErrOrStderr()
	if err := c.where.check(command); err != nil {
		return err
	}
	c.request.Spec, c.request.Log, c.request.Downloading = args[0], log, downloadProgress(log)
	defer memory.Pace()()
	if c.where.order != "" {
		return c.work(ctx)
	}
	s, err := c.plan(ctx)
	if err != nil {
		return err
	}
	executor, err := c.where.executor(command, s)
	if err != nil {
		return err
	}
	out := cmp.Or(c.out, s.DefaultFolder())
	if err := results.CheckFolder(out); err != nil {
		return wrongCall("%v", err)
	}
	progress := func(all, pending int) func(*schedule.Job) {
		fmt.Fprintf(log, "%s: %d tasks, %d to run\n", s.Top.Name, all, pending)
		return jobProgress(log, pending)
	}
	if c.request.DryRun {
		pending := s.Graph.Pending()
		progress(len(s.Graph.Jobs), len(pending))
		return c.format.print(command, taskTable(s.Graph, pending))
	}
	return s.Run(ctx, study.Runner{Executor: executor, Progress: progress}, func(tree *results.Tree) error { return c.deliver(command, tree, out) })
}

// plan does not keep Ctrl-C waiting while a large corpus is read.
func (c *runCall) plan(ctx context.Context) (*study.Study, error) {
	var s *study.Study
	planned := make(chan error, 1)
	go func() {
		var err error
		s, err = study.Plan(ctx, c.program, c.request)
		planned <- err
	}()
	select {
	case err := <-planned:
		return s, err
	case <-ctx.Done():
	}
	select { // time to end a subprocess
	case <-planned:
	case <-time.After(schedule.Grace):
	}
	return nil, ctx.Err()
}

// work does the share of a job that --slurm submitted.
func (c *runCall) work(ctx context.Context) error {
	order, err := slurm.ReadOrder(c.where.order)
	if err != nil {
		return err
	}
	limitHeap(order.Local.Memory)
	s, err := c.plan(ctx)
	if err != nil {
		return err
	}
	if err := s.Inputs.Fetch(ctx); err != nil {
		return err
	}
	return order.Work(ctx, s.Graph, jobProgress(c.request.Log, len(order.Keys)))
}

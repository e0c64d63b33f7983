package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/internal/run/slurm"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
)

// executorFlags say where the tasks run, and with what.
type executorFlags struct {
	jobs    int
	memory  memory.Size
	slurm   bool
	cluster slurm.Options
	// order is given to the jobs that --slurm submits.
	order string
}

func (f *executorFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVar(&f.jobs, "jobs", 0, "how many tasks run at once (default one for each core), or how many Slurm jobs (default 32)")
	flags.Var(&f.memory, "memory", "run fewer tasks at once to stay within this `size`, such as 8GB (default 3/4 of the machine's); with --slurm, each job's")
	flags.BoolVar(&f.slurm, "slurm", false, "run the tasks as Slurm job arrays; the nodes must share ISOGLOSS_CACHE")
	flags.StringVar(&f.cluster.Partition, "partition", "", "with --slurm, the partition")
	flags.StringVar(&f.cluster.Account, "account", "", "with --slurm, the account to charge")
	flags.StringVar(&f.cluster.Time, "time", "", "with --slurm, each job's time `limit`, such as 2h or 1-12:00:00")
	flags.IntVar(&f.cluster.CPUs, "cpus", 0, "with --slurm, the cores of each job (default 1)")
	flags.IntVar(&f.cluster.GPUs, "gpus", 0, "with --slurm, the GPUs of each job that translates, fine-tunes or encodes")
	flags.StringVar(&f.order, "slurm-order", "", "")
	flags.Lookup("slurm-order").Hidden = true
}

func (f *executorFlags) check(command *cobra.Command) error {
	given := command.Flags().Changed
	for _, name := range []string{"partition", "account", "time", "cpus", "gpus"} {
		if given(name) && !f.slurm {
			return wrongCall("--%s goes with --slurm", name)
		}
	}
	if given("jobs") && f.jobs < 1 {
		return wrongCall("--jobs must be 1 or more")
	}
	if given("memory") && f.memory < 64*memory.MB {
		return wrongCall("--memory must be 64MB or more")
	}
	return nil
}

// executor checks the spec's key slurm on every run, so that a mistake shows at the desk.
func (f *executorFlags) executor(command *cobra.Command, s *study.Study) (schedule.Executor, error) {
	o, err := slurm.ReadOptions(s.Top.Slurm)
	if err != nil {
		return nil, err
	}
	if !f.slurm {
		local := schedule.Local{Workers: cmp.Or(f.jobs, runtime.GOMAXPROCS(0)), Memory: cmp.Or(f.memory, memory.Default())}
		limitHeap(local.Memory)
		return local, nil
	}
	o.Partition, o.Account, o.Time = cmp.Or(f.cluster.Partition, o.Partition), cmp.Or(f.cluster.Account, o.Account), cmp.Or(f.cluster.Time, o.Time)
	o.CPUs, o.Jobs = cmp.Or(f.cluster.CPUs, o.CPUs), cmp.Or(f.jobs, o.Jobs)
	if f.memory > 0 {
		o.Memory = f.memory.String()
	}
	if command.Flags().Changed("gpus") {
		o.GPUs = f.cluster.GPUs
	}
	if key, err := o.Check(); err != nil {
		return nil, wrongCall("--%s: %v", key, err)
	}
	arguments := func(folder string) ([]string, error) { return jobArguments(s, folder) }
	return slurm.Executor{Options: o, Arguments: arguments, Log: command.ErrOrStderr()}, nil
}

// localRunner runs tasks on this machine, and shows their progress.
func localRunner(log io.Writer, jobs int) study.Runner {
	return study.Runner{
		Executor: schedule.Local{Workers: cmp.Or(jobs, runtime.GOMAXPROCS(0)), Memory: memory.Default()},
		Progress: func(_, pending int) func(*schedule.Job) { return jobProgress(log, pending) },
	}
}

// limitHeap has the collector work harder near the budget, where it would let the heap double.
func limitHeap(budget memory.Size) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(budget))
	}
}

// jobArguments gives the jobs a copy of the spec, which the user may edit while they wait.
func jobArguments(s *study.Study, folder string) ([]string, error) {
	name := s.Request.Spec
	if text, err := os.ReadFile(name); err == nil { // or else it is a shipped one
		name = filepath.Join(folder, "spec", filepath.Base(name))
		if err := cmp.Or(os.Mkdir(filepath.Dir(name), 0o777), os.WriteFile(name, text, 0o666)); err != nil {
			return nil, err
		}
	}
	args := []string{"run", name, "--base=" + s.Inputs.Base}
	for _, override := range s.Request.Set {
		args = append(args, "--set="+override)
	}
	for _, experiment := range s.Request.Only {
		args = append(args, "--only="+experiment)
	}
	return append(args, "--slurm-order"), nil
}

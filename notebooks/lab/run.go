package lab

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"time"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
)

// Study is a spec with the options of "isogloss run".
type Study struct {
	Spec string   // a path, or the name of a shipped spec
	Set  []string // overrides of the form key.path=value
	Only []string // the experiments to run; none means all
	Base string   // where relative paths start; the default is the spec's folder
	Jobs int      // how many tasks run at once; the default is one for each core
}

// Run runs a spec with overrides of the form key.path=value. It shares its cache
// with the command line, and writes no results tree unless you Save it.
func Run(spec string, overrides ...string) *Results { return Study{Spec: spec, Set: overrides}.Run() }

// Run runs the study, as the function [Run] does.
func (s Study) Run() *Results {
	ctx, stop := interruptible()
	defer stop()
	defer memory.Pace()()
	var ran Results
	check(must(study.Plan(ctx, program(), s.request())).Run(ctx, s.runner(), func(tree *results.Tree) error {
		ran = Results{tree}
		return nil
	}))
	return &ran
}

func program() study.Program { return experiments.Program(configs.Files) }

func (s Study) runner() study.Runner {
	return study.Runner{Executor: schedule.Local{Workers: cmp.Or(max(s.Jobs, 0), runtime.GOMAXPROCS(0))}, Progress: progress}
}

func (s Study) request() study.Request {
	return study.Request{Spec: s.Spec, Set: s.Set, Only: s.Only, Base: s.Base, Log: os.Stderr}
}

// interruptible returns a context that ends with the signal that Jupyter's stop button sends.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt)
}

// progress reports on long runs only, so that a short one's output is the same whatever was cached.
func progress(_, tasks int) func(*schedule.Job) {
	done, reported := 0, time.Now()
	return func(*schedule.Job) {
		if done++; time.Since(reported) > time.Minute {
			fmt.Fprintf(os.Stderr, "%d of %d tasks done\n", done, tasks)
			reported = time.Now()
		}
	}
}

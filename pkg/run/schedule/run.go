package schedule

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// Executor runs the pending jobs of a graph into its cache.
type Executor interface {
	// Execute calls done as each job ends, from one goroutine. It goes on past a
	// failure and returns all of them, as a *Failed unless it had to stop.
	Execute(ctx context.Context, g *Graph, pending []*Job, done func(*Job)) error
}

// Failed is the error of an Executor that ran every job it could, some of which failed.
type Failed struct {
	jobs   []*Job
	errors map[*Job]error
}

// Failures returns a *Failed, or nil if no job failed.
func Failures(jobs []*Job, failed map[*Job]error) error {
	if len(failed) == 0 {
		return nil
	}
	return &Failed{jobs, failed}
}

func (f *Failed) Error() string { return f.Unwrap().Error() }

// Unwrap joins the errors of all jobs.
func (f *Failed) Unwrap() error { return join(f.jobs, f.errors) }

// Of joins the errors of some jobs and of all that they need. It is nil if there are none, or f is.
func (f *Failed) Of(jobs ...*Job) error {
	if f == nil {
		return nil
	}
	needed := map[*Job]bool{}
	var visit func([]*Job)
	visit = func(jobs []*Job) {
		for _, job := range jobs {
			if !needed[job] {
				needed[job] = true
				visit(job.After)
			}
		}
	}
	visit(jobs)
	return join(slices.DeleteFunc(slices.Clone(f.jobs), func(job *Job) bool { return !needed[job] }), f.errors)
}

// join keeps the order of the jobs. Those that failed alike share one error.
func join(jobs []*Job, failed map[*Job]error) error {
	jobs = lists.Filter(jobs, func(job *Job) bool { return failed[job] != nil })
	_, groups := lists.Group(jobs, func(job *Job) string { return failed[job].Error() })
	var errs []error
	for _, alike := range groups {
		others := lists.Map(alike[1:], func(job *Job) string { return job.Name })
		errs = append(errs, fmt.Errorf("%s: %w%s", alike[0].Name, failed[alike[0]], likewise(others)))
	}
	return errors.Join(errs...)
}

func likewise(names []string) string {
	const mostNamed = 5
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed], fmt.Sprintf("%d more, which --dry-run lists", len(names)-mostNamed))
	}
	return strings.Join(append([]string{""}, names...), "\n  likewise: ")
}

// Run computes one job into the cache, unless another process has done so meanwhile.
// The jobs that it needs must have run.
func (g *Graph) Run(ctx context.Context, job *Job) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, please report it: %v\n%s", fault, debug.Stack())
		}
	}()
	unlock, err := g.Cache.Lock(ctx, job.Key)
	if err != nil {
		return err
	}
	defer unlock()
	if g.current(job) {
		return nil
	}
	if job.Stores {
		if err := g.Cache.Clear(job.Key); err != nil {
			return err
		}
	}
	value, err := job.Run(g.Context(ctx))
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err() // the task may have stopped halfway
	}
	return g.store(job, value)
}

func (g *Graph) store(job *Job, value []byte) error {
	if g.Guard != nil {
		if err := g.Guard(job.Params); err != nil {
			return err
		}
	}
	if job.Stores {
		if err := g.Cache.Seal(job.Key); err != nil {
			return err
		}
	}
	return g.Cache.Put(job.Key, value)
}

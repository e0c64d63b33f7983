package schedule

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
)

// Executor runs the pending jobs of a graph into its cache.
type Executor interface {
	// Execute calls done as each job ends, from one goroutine. It goes on past a
	// failure and returns all of them.
	Execute(ctx context.Context, g *Graph, pending []*Job, done func(*Job)) error
}

// Local runs jobs in this process.
type Local struct {
	// Workers is how many jobs run at once.
	Workers int
}

type outcome struct {
	job *Job
	err error
}

// Execute implements Executor.
func (l Local) Execute(ctx context.Context, g *Graph, pending []*Job, done func(*Job)) error {
	unfinished, failed := map[*Job]bool{}, map[*Job]error{}
	for _, job := range pending {
		unfinished[job] = true
	}
	ready := func(job *Job) bool {
		return !slices.ContainsFunc(job.After, func(before *Job) bool { return unfinished[before] })
	}
	waiting, outcomes := slices.Clone(pending), make(chan outcome)
	var running []*Job
	for {
		next := slices.IndexFunc(waiting, ready)
		if next >= 0 && ctx.Err() == nil && l.admits(waiting[next], running) {
			job := waiting[next]
			waiting, running = slices.Delete(waiting, next, next+1), append(running, job)
			go func() { outcomes <- outcome{job, g.Run(ctx, job)} }()
			continue
		}
		if len(running) == 0 {
			break
		}
		ended := <-outcomes
		running = slices.DeleteFunc(running, func(job *Job) bool { return job == ended.job })
		if failed[ended.job] = ended.err; ended.err == nil {
			delete(unfinished, ended.job)
		}
		done(ended.job)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return Failures(pending, failed)
}

func (l Local) admits(job *Job, running []*Job) bool {
	return len(running) == 0 || len(running) < l.Workers && !job.Exclusive && !running[0].Exclusive
}

// Failures joins the errors of jobs in their order. Jobs that failed alike share a line.
func Failures(jobs []*Job, failed map[*Job]error) error {
	var distinct []*Job
	alike := map[string]int{}
	for _, job := range jobs {
		if err := failed[job]; err != nil {
			if alike[err.Error()]++; alike[err.Error()] == 1 {
				distinct = append(distinct, job)
			}
		}
	}
	var errs []error
	for _, job := range distinct {
		name := job.Name
		if others := alike[failed[job].Error()] - 1; others > 0 {
			name += fmt.Sprintf(" (and %d more)", others)
		}
		errs = append(errs, fmt.Errorf("%s: %w", name, failed[job]))
	}
	return errors.Join(errs...)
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
	if g.Cache.Has(job.Key) {
		return nil
	}
	value, err := job.Task.Run(g.Context(ctx))
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err() // the task may have stopped halfway
	}
	return g.Cache.Put(job.Key, value)
}

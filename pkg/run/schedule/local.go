package schedule

import (
	"context"
	"time"

	"github.com/isogloss/isogloss/internal/run/memory"
)

// Grace is how long an interrupted run waits for its jobs to notice. Leaving one behind
// is safe, since Run stores nothing once the context has ended.
const Grace = 500 * time.Millisecond

// Local runs jobs in this process.
type Local struct {
	// Workers is how many jobs run at once, at most.
	Workers int
	// Memory is the budget that further jobs must fit in; one job always runs.
	// The default is memory.Default.
	Memory memory.Size
}

type outcome struct {
	job *Job
	err error
}

// Execute implements Executor.
func (l Local) Execute(ctx context.Context, g *Graph, pending []*Job, done func(*Job)) error {
	failed := l.Attempt(ctx, g, pending, done)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return Failures(pending, failed)
}

// Attempt is Execute, but returns the error of each job that failed.
func (l Local) Attempt(ctx context.Context, g *Graph, pending []*Job, done func(*Job)) map[*Job]error {
	queue, running, failed := NewQueue(pending), newPool(l), map[*Job]error{}
	outcomes := make(chan outcome, min(running.workers, len(pending))) // a job left behind never blocks
	recheck := time.NewTicker(settling / 2)
	defer recheck.Stop()
	for ctx.Err() == nil {
		for queue.Peek() != nil && running.admits(queue.Peek()) {
			job := queue.Take()
			running.add(job)
			go func() { outcomes <- outcome{job, g.Run(ctx, job)} }()
		}
		if running.size() == 0 {
			return failed
		}
		select {
		case ended := <-outcomes:
			if running.remove(ended.job); ended.err == nil {
				queue.Succeed(ended.job)
			} else {
				failed[ended.job] = ended.err
			}
			done(ended.job)
		case <-recheck.C:
		case <-ctx.Done():
		}
	}
	await(outcomes, running.size())
	return failed
}

func await(outcomes <-chan outcome, count int) {
	deadline := time.After(Grace)
	for range count {
		select {
		case <-outcomes:
		case <-deadline:
			return
		}
	}
}

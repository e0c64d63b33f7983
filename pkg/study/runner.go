package study

import (
	"context"
	"errors"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Runner says where a study's tasks run, and who hears of them.
type Runner struct {
	Executor schedule.Executor
	// Progress, if set, is told how many tasks there are and how many must run. It returns
	// the function to call as each of those ends.
	Progress func(all, pending int) func(*schedule.Job)
}

// schedule gives the study its graph, which caches nothing made of a file edited meanwhile.
func (s *Study) schedule(wanted []*task.Task) (err error) {
	if s.Graph, err = schedule.NewGraph(s.Cache, s.program.Code, wanted); err == nil {
		s.Graph.Guard = s.Inputs.Unchanged
	}
	return err
}

// compute runs some tasks, all of which must succeed, and returns what a function makes of their values.
func compute[T any](ctx context.Context, s *Study, runner Runner, needs []*task.Task, use func(context.Context) (T, error)) (T, error) {
	var value T
	if err := s.schedule(needs); err != nil {
		return value, err
	}
	err := s.attempt(ctx, runner, func(ctx context.Context, failed *schedule.Failed) (err error) {
		if failed != nil {
			return failed
		}
		value, err = use(ctx)
		return err
	})
	return value, err
}

// attempt is the one way in which a study's tasks run. It verifies the data before any job can
// read it, and holds the cache against trimming until use, which can read the tasks' values,
// has returned. That is called even if some tasks failed, unless the cache's disk is the cause.
func (s *Study) attempt(ctx context.Context, runner Runner, use func(context.Context, *schedule.Failed) error) error {
	release, err := s.Cache.Hold(ctx)
	if err != nil {
		return err
	}
	defer release()
	pending, done := s.Graph.Pending(), func(*schedule.Job) {}
	if runner.Progress != nil {
		done = runner.Progress(len(s.Graph.Jobs), len(pending))
	}
	if err := s.Inputs.Fetch(ctx); err != nil {
		return err
	}
	err = runner.Executor.Execute(ctx, s.Graph, pending, done)
	failed, finished := err.(*schedule.Failed) //nolint:errorlint // Joined to another error, it means that the run was cut short.
	if err != nil && (!finished || errors.Is(err, cache.ErrUnwritable)) {
		return err
	}
	return use(s.Graph.Context(ctx), failed)
}

// Load returns the texts of one of an opened study's corpora, which it first downloads or
// translates if need be.
func (s *Study) Load(ctx context.Context, runner Runner, c *source.Corpus) (*corpus.Corpus, error) {
	return compute(ctx, s, runner, c.Needs, c.Load)
}

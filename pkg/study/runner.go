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

// execute is attempt for a caller who needs every task.
func (s *Study) execute(ctx context.Context, runner Runner, use func(context.Context) error) error {
	return s.attempt(ctx, runner, func(ctx context.Context, failed *schedule.Failed) error {
		if failed != nil {
			return failed
		}
		return use(ctx)
	})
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
func (s *Study) Load(ctx context.Context, runner Runner, c *source.Corpus) (texts *corpus.Corpus, err error) {
	if err := s.schedule(c.Needs); err != nil {
		return nil, err
	}
	err = s.execute(ctx, runner, func(ctx context.Context) (err error) {
		texts, err = c.Load(ctx)
		return err
	})
	return texts, err
}

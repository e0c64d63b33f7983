// Package slurm runs tasks as job arrays, over a cache that the cluster's nodes share.
//
// Most tasks take less time than a job takes to start, so each job gets a share of those
// that are ready. It starts this same program, which plans the same spec and calls Work.
// Values come back through the cache, and errors through a file beside the job's log.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/isogloss/isogloss/pkg/run/schedule"
)

const (
	// Slurm is asked often at first and after news, then less and less.
	shortestPause, longestPause = time.Second, 30 * time.Second
	// silence is how long Slurm's controller may be away, or its queue full of others' jobs, before the run gives up.
	silence = 10 * time.Minute
	// accounting is how long a job that has ended may still count against a limit.
	accounting = 2 * time.Second
)

// Executor is a schedule.Executor that submits jobs and waits for them.
type Executor struct {
	Options Options
	// Arguments returns the command line that makes this program plan the same tasks and
	// call Work. It may keep files in the folder, which the nodes see.
	Arguments func(folder string) ([]string, error)
	Log       io.Writer
}

// sweep is one call of Execute.
type sweep struct {
	Executor
	client
	graph       *schedule.Graph
	queue       *schedule.Queue
	done        func(*schedule.Job)
	folder      string
	command     []string
	arraySize   int
	room        int       // how many jobs to offer at once, going by the last refusals
	shutOut     time.Time // since when Slurm has refused jobs while it had none of ours
	submissions int
	active      []*share
	held        map[bool]*lane // by Exclusive
	failed      map[*schedule.Job]error
	told        map[string]bool
}

// Execute implements schedule.Executor. It leaves no job behind.
func (e Executor) Execute(ctx context.Context, g *schedule.Graph, pending []*schedule.Job, done func(*schedule.Job)) error {
	if len(pending) == 0 {
		return nil
	}
	s := &sweep{Executor: e, graph: g, queue: schedule.NewQueue(pending), done: done,
		room: MaxJobs, held: map[bool]*lane{true: {}, false: {}}, failed: map[*schedule.Job]error{}, told: map[string]bool{}}
	defer s.tidy()
	if err := s.prepare(ctx); err != nil {
		return err
	}
	err := s.run(ctx)
	if err == nil {
		return schedule.Failures(pending, s.failed)
	}
	if len(s.clusters) > 0 {
		if err := s.cancel(ctx); err != nil {
			fmt.Fprintf(s.Log, "cannot cancel the jobs; %v\n", err)
		} else {
			fmt.Fprintf(s.Log, "cancelled the Slurm jobs named %s\n", s.name)
		}
	}
	return errors.Join(err, schedule.Failures(pending, s.failed))
}

func (s *sweep) run(ctx context.Context) error {
	pause, answered := shortestPause, time.Now()
	for {
		if err := s.submitReady(ctx); err != nil || len(s.active)+len(s.held[true].shares)+len(s.held[false].shares) == 0 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
			pause = min(pause*3/2, longestPause)
		}
		statuses, err := s.statuses(ctx)
		if err != nil && time.Since(answered) > silence {
			return err
		} else if err != nil {
			continue
		}
		answered = time.Now()
		if s.collect(statuses) {
			pause = max(pause/4, shortestPause)
		}
		if err := s.checkCanStart(statuses); err != nil {
			return err
		}
	}
}

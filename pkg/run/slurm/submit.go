package slurm

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isogloss/isogloss/pkg/run/schedule"
)

// share is the tasks of one Slurm job.
type share struct {
	id    string // as squeue gives it
	stem  string // the path of its files, less the extension
	tasks []*schedule.Job
	ended time.Time
}

// submitReady waits until half of the places are free, so that a trickle of free places
// does not put all that is ready into a few long jobs.
func (s *sweep) submitReady(ctx context.Context) error {
	for task := s.queue.Take(); task != nil; task = s.queue.Take() {
		s.held[task.Exclusive] = append(s.held[task.Exclusive], task)
	}
	for _, exclusive := range []bool{true, false} {
		free := s.Options.Jobs
		for _, job := range s.active {
			if job.tasks[0].Exclusive == exclusive {
				free--
			}
		}
		if 2*free < s.Options.Jobs {
			continue
		}
		for array := range slices.Chunk(divide(s.held[exclusive], free), s.arraySize) {
			if err := s.submitArray(ctx, array); err != nil {
				return err
			}
		}
		s.held[exclusive] = nil
	}
	return nil
}

// divide cuts tasks into at most so many stretches of about equal time. Neighbours stay
// together, since they share their documents and counts.
func divide(tasks []*schedule.Job, most int) (shares [][]*schedule.Job) {
	cost := func(task *schedule.Job) float64 { return max(task.Seconds, 0.1) }
	left := 0.0
	for _, task := range tasks {
		left += cost(task)
	}
	for ; len(tasks) > 0 && most > 1; most-- {
		fair, taken, count := left/float64(most), cost(tasks[0]), 1
		for ; count < len(tasks) && taken+cost(tasks[count])/2 < fair; count++ {
			taken += cost(tasks[count])
		}
		shares, tasks, left = append(shares, tasks[:count]), tasks[count:], left-taken
	}
	if len(tasks) > 0 {
		shares = append(shares, tasks)
	}
	return shares
}

func (s *sweep) submitArray(ctx context.Context, array [][]*schedule.Job) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	prefix := filepath.Join(s.folder, fmt.Sprintf("%d-", s.arrays+1))
	tasks, declared := slices.Concat(array...), int64(0)
	for _, task := range tasks {
		declared = max(declared, task.Memory)
	}
	size := s.Options.jobMemory(declared)
	for i, tasks := range array {
		if err := writeOrder(prefix+strconv.Itoa(i), tasks, schedule.Local{Workers: s.Options.CPUs, Memory: size / 4 * 3}); err != nil {
			return err
		}
	}
	logs := "--output=" + strings.ReplaceAll(prefix, "%", "%%") + "%a" + logExtension
	number, err := s.submit(ctx, len(array), slices.Concat(s.Options.arguments(size, tasks[0].Exclusive), []string{logs}, s.command, []string{prefix}))
	if err != nil {
		return err
	}
	for i, tasks := range array {
		s.active = append(s.active, &share{id: fmt.Sprintf("%s_%d", number, i), stem: prefix + strconv.Itoa(i), tasks: tasks})
	}
	s.arrays++
	fmt.Fprintf(s.Log, "submitted array %s (jobs: %d, tasks: %d)\n", number, len(array), len(tasks))
	return nil
}

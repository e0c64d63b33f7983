package slurm

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/run/schedule"
)

// share is the tasks of one Slurm job.
type share struct {
	id    jobID
	stem  string // the path of its files, less the extension
	tasks []*schedule.Job
	ended time.Time
}

// lane holds the tasks of one sort, Exclusive or not, that are ready and not yet submitted.
type lane struct {
	undivided []*schedule.Job
	shares    [][]*schedule.Job
}

// submitReady divides tasks only once half of the places are free, so that a trickle of free
// places does not put all that is ready into a few long jobs.
func (s *sweep) submitReady(ctx context.Context) error {
	for task := s.queue.Take(); task != nil; task = s.queue.Take() {
		s.held[task.Exclusive].undivided = append(s.held[task.Exclusive].undivided, task)
	}
	for _, exclusive := range []bool{true, false} {
		held := s.held[exclusive]
		active := lists.Count(s.active, func(job *share) bool { return job.tasks[0].Exclusive == exclusive })
		free := s.Options.Jobs - len(held.shares) - active
		if 2*free >= s.Options.Jobs {
			held.shares, held.undivided = append(held.shares, divide(held.undivided, free)...), nil
		}
		if err := s.submitShares(ctx, held); err != nil {
			return err
		}
	}
	return nil
}

// submitShares submits as many as Slurm has room for, and leaves the rest for later.
// Slurm refuses a whole array if its last job is one too many, so it then tries half.
func (s *sweep) submitShares(ctx context.Context, held *lane) error {
	for len(held.shares) > 0 {
		size := min(len(held.shares), s.room, s.arraySize)
		err := s.submitArray(ctx, held.shares[:size])
		if err == nil {
			held.shares, s.room, s.shutOut = held.shares[size:], min(2*s.room, MaxJobs), time.Time{}
			continue
		}
		limit := crowded.FindString(err.Error())
		if limit == "" {
			return err
		}
		if s.room = max(size/2, 1); size == 1 {
			return s.awaitRoom(limit, held.shares[0][0].Exclusive)
		}
	}
	return nil
}

// awaitRoom returns an error unless waiting can help. With none of our jobs in the queue, a limit on
// an account is 0 or is taken up by other work. Such a limit is also how Slurm refuses an account
// that may not use a partition.
func (s *sweep) awaitRoom(limit string, exclusive bool) error {
	if len(s.active) > 0 {
		s.shutOut = time.Time{}
		s.tellOnce("Slurm takes no more jobs for now (" + limit + "); the rest are submitted as others end")
		return nil
	}
	if s.shutOut.IsZero() {
		s.shutOut = time.Now()
	}
	if !strings.Contains(limit, "Submit") && time.Since(s.shutOut) < silence {
		s.tellOnce("The cluster's queue is full (" + limit + "); waiting for room")
		return nil
	}
	if time.Since(s.shutOut) < accounting {
		return nil
	}
	return fmt.Errorf("sbatch takes no job (%s) for %s, though none of this run's is queued; "+
		"choose another --account or --partition, or run again when other jobs have ended", limit, s.Options.place(exclusive))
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
	tasks, declared := slices.Concat(array...), int64(0)
	for _, task := range tasks {
		declared = max(declared, task.Memory)
	}
	size := s.Options.jobMemory(declared)
	prefix, index := filepath.Join(s.folder, strconv.Itoa(s.submissions+1)), ""
	if len(array) > 1 {
		prefix, index = prefix+"-", "%a"
	}
	var jobs []*share
	for i, tasks := range array {
		jobs = append(jobs, &share{stem: prefix + strings.Replace(index, "%a", strconv.Itoa(i), 1), tasks: tasks})
		if err := writeOrder(jobs[i].stem, tasks, schedule.Local{Workers: s.Options.CPUs, Memory: size / 4 * 3}); err != nil {
			return err
		}
	}
	logs := "--output=" + strings.ReplaceAll(prefix, "%", "%%") + index + logExtension
	id, err := s.submit(ctx, len(array), slices.Concat(s.Options.arguments(size, tasks[0].Exclusive), []string{logs}, s.command, []string{prefix}))
	if err != nil {
		return err
	}
	for i, job := range jobs {
		if job.id = id; len(jobs) > 1 {
			job.id.number += "_" + strconv.Itoa(i)
		}
	}
	s.active = append(s.active, jobs...)
	s.submissions++
	fmt.Fprintf(s.Log, "submitted %s (jobs: %d, tasks: %d)\n", id, len(array), len(tasks))
	return nil
}

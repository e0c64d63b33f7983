package slurm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/run/schedule"
)

// lag is how long a network file system may go on denying a file that another node wrote.
const lag = 90 * time.Second

// collect accounts for the jobs that have ended, and reports whether there were any.
func (s *sweep) collect(statuses map[jobID]status) bool {
	before := len(s.active)
	s.active = slices.DeleteFunc(s.active, func(job *share) bool {
		status := statuses[job.id]
		s.explainWait(status)
		return status.ended() && s.settle(job, status)
	})
	return len(s.active) < before
}

// explainWait tells of each reason once, since some would keep a job waiting for ever.
func (s *sweep) explainWait(status status) {
	usual := slices.Contains([]string{"None", "Priority", "Resources", "BeginTime"}, status.reason)
	if status.state == "PENDING" && !usual {
		s.tellOnce("Slurm keeps jobs waiting: " + status.reason)
	}
}

// hopeless matches the reasons of a job that asks for what it may never have.
var hopeless = regexp.MustCompile(`^(Partition(TimeLimit|NodeLimit|Config)|BadConstraints|Invalid(Account|QOS)|\w+Per(Job|Node)(Limit)?)$`)

// checkCanStart returns an error once all jobs that are left would wait for ever.
func (s *sweep) checkCanStart(statuses map[jobID]status) error {
	mayStart := func(job *share) bool {
		return statuses[job.id].state != "PENDING" || !hopeless.MatchString(statuses[job.id].reason)
	}
	if len(s.active) == 0 || slices.ContainsFunc(s.active, mayStart) {
		return nil
	}
	job := s.active[0]
	return fmt.Errorf("job %s cannot start (%s) for %s; ask for less --time, --memory or --cpus, or choose another --account or --partition",
		job.id, statuses[job.id].reason, s.Options.place(job.tasks[0].Exclusive))
}

func (s *sweep) tellOnce(message string) {
	if !s.told[message] {
		s.told[message] = true
		fmt.Fprintln(s.Log, message)
	}
}

// settle goes by the cache and not by the job's state: a job that was cut off keeps the
// tasks that it finished. It returns false while values may still be on their way.
func (s *sweep) settle(job *share, status status) bool {
	missing := lists.Filter(job.tasks, func(task *schedule.Job) bool { return !s.graph.Cached(task) })
	if job.ended.IsZero() {
		job.ended = time.Now()
	}
	if len(missing) > 0 && status.state == "COMPLETED" && time.Since(job.ended) < lag {
		return false
	}
	var messages map[string]string
	report, _ := os.ReadFile(job.stem + failuresExtension) // a job that was cut off leaves none
	_ = json.Unmarshal(report, &messages)
	cutOff := job.explain(status)
	for _, task := range missing {
		s.failed[task] = errors.New(cmp.Or(messages[task.Key], cutOff))
	}
	for _, task := range job.tasks {
		if s.failed[task] == nil {
			s.queue.Succeed(task)
		}
		s.done(task)
	}
	return true
}

// explain says why a job left tasks undone, and what to do.
func (job *share) explain(status status) string {
	remedy := map[string]string{
		"TIMEOUT":       "ran out of time; raise --time or --jobs, or just run again",
		"OUT_OF_MEMORY": "ran out of memory; raise --memory",
		"PREEMPTED":     "was pre-empted; run again",
		"CANCELLED":     "was cancelled; run again",
		"NODE_FAIL":     "lost its node; run again",
	}[status.state]
	if remedy != "" {
		return fmt.Sprintf("Slurm job %s %s", job.id, remedy)
	}
	log, err := os.ReadFile(job.stem + logExtension)
	if err != nil {
		return fmt.Sprintf("Slurm job %s left no log; ISOGLOSS_CACHE must be a folder that every node shares", job.id)
	}
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	return strings.TrimSpace(fmt.Sprintf("Slurm job %s ended early; its log is %s\n  %s", job.id, job.stem+logExtension, lines[len(lines)-1]))
}

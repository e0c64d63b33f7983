package schedule

import (
	"cmp"
	"time"

	"github.com/isogloss/isogloss/pkg/memory"
)

const (
	// settling is how long a job takes to show in the heap.
	settling = 250 * time.Millisecond
	// unknown is set aside for a new job that gives no estimate, until one like it has ended.
	unknown = 512 * memory.MB
)

// pool holds the running jobs, and decides whether another fits beside them.
type pool struct {
	workers int
	budget  memory.Size
	live    func() memory.Size
	now     func() time.Time

	started map[*Job]time.Time
	known   map[string]bool // the functions of the jobs that have ended
}

func newPool(l Local) *pool {
	return &pool{workers: max(l.Workers, 1), budget: cmp.Or(l.Memory, memory.Default()), live: memory.Live, now: time.Now,
		started: map[*Job]time.Time{}, known: map[string]bool{}}
}

func (p *pool) size() int { return len(p.started) }

func (p *pool) add(job *Job) { p.started[job] = p.now() }

func (p *pool) remove(job *Job) {
	delete(p.started, job)
	p.known[job.Function] = true
}

// admits asks two things of the budget: that it holds the peaks which the jobs declare,
// and that it holds the heap as measured together with the jobs too new to show there.
func (p *pool) admits(job *Job) bool {
	if p.size() == 0 {
		return true
	}
	if p.size() >= p.workers || job.Exclusive {
		return false
	}
	live, now := p.live(), p.now()
	declared, expected := memory.Size(job.Memory), live+p.guess(job, live)
	for other, start := range p.started {
		if other.Exclusive {
			return false
		}
		if declared += memory.Size(other.Memory); now.Sub(start) < settling && !p.known[other.Function] {
			expected += p.guess(other, live)
		}
	}
	return max(declared, expected) <= p.budget
}

func (p *pool) guess(job *Job, live memory.Size) memory.Size {
	switch {
	case job.Memory > 0:
		return memory.Size(job.Memory)
	case p.known[job.Function]:
		return live / memory.Size(p.size()+1)
	}
	return unknown
}

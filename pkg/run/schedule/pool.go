package schedule

import (
	"cmp"
	"time"

	"github.com/isogloss/isogloss/internal/run/memory"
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

	running map[*Job]*start
	// learned maps a function to the memory that its last jobs seemed to take.
	learned map[string]memory.Size
}

type start struct {
	time time.Time
	// heap is the heap at the start, and growth the job's greatest share of what came since.
	heap, growth memory.Size
}

func newPool(l Local) *pool {
	return &pool{workers: max(l.Workers, 1), budget: cmp.Or(l.Memory, memory.Default()), live: memory.Live, now: time.Now,
		running: map[*Job]*start{}, learned: map[string]memory.Size{}}
}

func (p *pool) size() int { return len(p.running) }

func (p *pool) add(job *Job) { p.running[job] = &start{time: p.now(), heap: p.live()} }

// remove lets an old lesson fade, since the first jobs of a kind also load what all share.
func (p *pool) remove(job *Job) {
	p.measure()
	p.learned[job.Function] = max(p.running[job].growth, p.learned[job.Function]/50*49)
	delete(p.running, job)
}

func (p *pool) measure() memory.Size {
	live := p.live()
	for _, s := range p.running {
		s.growth = max(s.growth, (live-s.heap)/memory.Size(p.size()))
	}
	return live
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
	declared, expected := memory.Size(job.Memory), p.measure()+p.guess(job)
	for other, s := range p.running {
		if other.Exclusive {
			return false
		}
		if declared += memory.Size(other.Memory); p.now().Sub(s.time) < settling {
			expected += p.guess(other)
		}
	}
	return max(declared, expected) <= p.budget
}

func (p *pool) guess(job *Job) memory.Size {
	if learned, known := p.learned[job.Function]; known || job.Memory > 0 {
		return max(learned, memory.Size(job.Memory))
	}
	return unknown
}

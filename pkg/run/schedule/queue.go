package schedule

import (
	"cmp"
	"slices"
)

// Queue hands out pending jobs as those that they need succeed. The job that heads the
// longest chain of Seconds comes first. Ties keep the order of the plan, in which
// neighbours share their documents and counts.
type Queue struct {
	places map[*Job]*place
	ready  []*place
}

type place struct {
	job        *Job
	index      int
	chain      float64
	unmet      int
	dependents []*place
}

// NewQueue takes jobs that are listed after those that they need.
func NewQueue(pending []*Job) *Queue {
	q := &Queue{places: make(map[*Job]*place, len(pending))}
	for i, job := range pending {
		p := &place{job: job, index: i}
		for _, need := range job.After {
			if before := q.places[need]; before != nil {
				p.unmet++
				before.dependents = append(before.dependents, p)
			}
		}
		q.places[job] = p
	}
	for _, job := range slices.Backward(pending) {
		p := q.places[job]
		for _, dependent := range p.dependents {
			p.chain = max(p.chain, dependent.chain)
		}
		if p.chain += job.Seconds; p.unmet == 0 {
			q.release(p)
		}
	}
	return q
}

// Peek returns the job that Take would.
func (q *Queue) Peek() *Job {
	if len(q.ready) == 0 {
		return nil
	}
	return q.ready[len(q.ready)-1].job
}

// Take returns the next job, or nil if none is ready.
func (q *Queue) Take() *Job {
	job := q.Peek()
	q.ready = q.ready[:max(0, len(q.ready)-1)]
	return job
}

// Succeed readies the jobs that waited for this one alone.
func (q *Queue) Succeed(job *Job) {
	for _, dependent := range q.places[job].dependents {
		if dependent.unmet--; dependent.unmet == 0 {
			q.release(dependent)
		}
	}
}

// release keeps the most urgent job last.
func (q *Queue) release(p *place) {
	at, _ := slices.BinarySearchFunc(q.ready, p, func(a, b *place) int { return cmp.Or(cmp.Compare(a.chain, b.chain), b.index-a.index) })
	q.ready = slices.Insert(q.ready, at, p)
}

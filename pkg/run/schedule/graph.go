// Package schedule gives tasks their cache keys and runs those that the cache lacks.
package schedule

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Job is a task with its key. Tasks with equal keys share one Job.
type Job struct {
	*task.Task
	Key string
	// After holds the jobs of the task's Needs.
	After []*Job
}

// Graph holds some tasks and all that they need.
type Graph struct {
	Cache cache.Cache
	// Jobs lists each job after those that it needs.
	Jobs []*Job
	// Guard, if set, is asked before a value is stored whether the inputs that
	// a task's Params stand for are still what they were.
	Guard func(params any) error

	hasher *hasher
	roots  []*Job
	byTask map[*task.Task]*Job
	byKey  map[string]*Job
}

// NewGraph computes the keys of the wanted tasks and of all that they need.
func NewGraph(store cache.Cache, code Code, wanted []*task.Task) (*Graph, error) {
	return newGraph(store, newHasher(code), wanted)
}

func newGraph(store cache.Cache, hasher *hasher, wanted []*task.Task) (*Graph, error) {
	g := &Graph{Cache: store, hasher: hasher, byTask: map[*task.Task]*Job{}, byKey: map[string]*Job{}}
	roots, err := lists.TryMap(wanted, g.add)
	g.roots = roots
	return g, err
}

// Afterwards returns the value of a task that needs no other, but whose Params follow from
// what a graph gave. It runs here and now, unless the graph's cache has it.
func Afterwards[T any](ctx context.Context, g *Graph, t task.Of[T]) (value T, err error) {
	if g, err = newGraph(g.Cache, g.hasher, task.All(t)); err == nil {
		err = g.Run(ctx, g.roots[0])
	}
	if err != nil {
		return value, err
	}
	return t.Value(g.Context(ctx))
}

func (g *Graph) add(t *task.Task) (*Job, error) {
	if job := g.byTask[t]; job != nil {
		return job, nil
	}
	job := &Job{Task: t}
	source, err := g.hasher.task(t)
	if err != nil {
		return nil, err
	}
	// The value's type tells apart the tasks of one package; function names would not
	// do, since inlining changes them from one binary to another.
	content := []any{g.hasher.build, source, fmt.Sprint(t.Type), t.Params, t.Owner}
	if t.Stores {
		content = append(content, g.Cache.Dir) // the value holds paths
	}
	for _, need := range t.Needs {
		before, err := g.add(need)
		if err != nil {
			return nil, err
		}
		job.After, content = append(job.After, before), append(content, before.Key)
	}
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, fmt.Errorf("the key of %s: %w", t.Name, err)
	}
	job.Key = fmt.Sprintf("%x", sha256.Sum256(encoded))
	if g.byKey[job.Key] == nil {
		g.byKey[job.Key] = job
		g.Jobs = append(g.Jobs, job)
	}
	g.byTask[t] = g.byKey[job.Key]
	return g.byTask[t], nil
}

// Pending returns the jobs that must run, each after those that it needs. What only
// cached jobs need is not among them, unless it Stores files that their values may name.
func (g *Graph) Pending() []*Job {
	var pending []*Job
	seen := map[*Job]bool{}
	var visit func(jobs []*Job)
	visit = func(jobs []*Job) {
		for _, job := range jobs {
			if seen[job] {
				continue
			}
			if seen[job] = true; !g.current(job) {
				visit(job.After)
				pending = append(pending, job)
			}
		}
	}
	visit(g.roots)
	visit(slices.DeleteFunc(slices.Clone(g.Jobs), func(job *Job) bool { return !job.Stores }))
	return pending
}

// Cached reports whether the cache has a sound value for a job, and its files.
func (g *Graph) Cached(job *Job) bool {
	return g.Cache.Has(job.Key) && (!job.Stores || g.Cache.Sealed(job.Key))
}

// current reports whether a job is cached and could not be done better now.
func (g *Graph) current(job *Job) bool {
	if cached := g.Cached(job); !cached || job.Outdated == nil {
		return cached
	}
	value, err := g.Cache.Get(job.Key)
	return err == nil && !job.Outdated(value)
}

// Job returns the job that has a key, or nil.
func (g *Graph) Job(key string) *Job { return g.byKey[key] }

// JobOf returns the job of one of the graph's tasks.
func (g *Graph) JobOf(t *task.Task) *Job { return g.byTask[t] }

// Context returns a context in which the graph's tasks find their values.
func (g *Graph) Context(ctx context.Context) context.Context { return task.WithStore(ctx, g) }

var errUndeclared = errors.New("the task is not among those planned")

// Load implements task.Store.
func (g *Graph) Load(t *task.Task) ([]byte, error) {
	if g.byTask[t] == nil {
		return nil, errUndeclared
	}
	return g.Cache.Get(g.byTask[t].Key)
}

// Folder implements task.Store.
func (g *Graph) Folder(t *task.Task) (string, error) {
	if g.byTask[t] == nil {
		return "", errUndeclared
	}
	return g.Cache.Folder(g.byTask[t].Key)
}

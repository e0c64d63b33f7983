package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// run returns the names of the jobs that one worker ran, in their order.
func run(t *testing.T, g *Graph) (string, error) {
	var names []string
	err := Local{Workers: 1}.Execute(t.Context(), g, g.Pending(), func(job *Job) { names = append(names, job.Name) })
	return strings.Join(names, " "), err
}

func expectRun(t *testing.T, g *Graph, want string) {
	t.Helper()
	if got, err := run(t, g); got != want || err != nil {
		t.Fatalf("ran %q, want %q; %v", got, want, err)
	}
}

func TestOnlyWhatIsMissingAndNeededRunsAgain(t *testing.T) {
	store, tags := cache.Cache{Dir: t.TempDir()}, step("tags", nil)
	one, two := step("one", nil, tags), step("two", nil, tags)
	expectRun(t, graphOf(t, store, step("table", nil, one)), "tags one table")
	expectRun(t, graphOf(t, store, step("table", nil, one)), "")
	g := graphOf(t, store, step("table", nil, one, two))
	expectRun(t, g, "two table")
	lose := func(task *task.Task) { must(t, os.Truncate(store.Match("tasks/*/" + g.byTask[task].Key)[0], 33)) }
	lose(tags)
	lose(one)
	expectRun(t, g, "")
	lose(g.roots[0].Task)
	expectRun(t, g, "tags one table")
}

func TestLostFilesAreMadeAgainUnderACachedValue(t *testing.T) {
	var files *task.Task
	var path string
	files = step("files", func(ctx context.Context) error {
		dir, err := files.Folder(ctx)
		path = filepath.Join(dir, "big")
		return errors.Join(err, os.WriteFile(path, []byte("content"), 0o600))
	})
	files.Stores = true
	store, table := cache.Cache{Dir: filepath.Join(t.TempDir(), "here")}, step("table", nil, files)
	expectRun(t, graphOf(t, store, table), "files table")
	expectRun(t, graphOf(t, store, table), "")
	must(t, os.Truncate(path, 3))
	expectRun(t, graphOf(t, store, table), "files")
	must(t, os.Rename(store.Dir, store.Dir+"2"))
	expectRun(t, graphOf(t, cache.Cache{Dir: store.Dir + "2"}, table), "files table")
}

func TestOneFailureHidesNoOther(t *testing.T) {
	fail := func(context.Context) error { return errors.New("no luck") }
	a, b, c := step("a", fail), step("b", func(context.Context) error { panic("a bug") }), step("c", fail)
	g := graphOf(t, cache.Cache{Dir: t.TempDir()}, step("table", nil, a, b, c), step("sound", nil))
	for _, want := range []string{"a b c sound", "a b c"} {
		ran, err := run(t, g)
		if ran != want || !strings.Contains(fmt.Sprint(err), "a: no luck\n  likewise: c\nb: internal error, please report it: a bug") {
			t.Errorf("ran %q: %v", ran, err)
		}
	}
}

func TestTheLongestChainStartsFirst(t *testing.T) {
	long, medium := step("long", nil, step("before-long", nil)), step("medium", nil)
	long.Seconds, medium.Seconds = 60, 5
	expectRun(t, graphOf(t, cache.Cache{Dir: t.TempDir()}, step("a", nil), step("b", nil), medium, long), "before-long long medium a b")
}

func TestInterruptionLeavesADeafTaskAndStoresNothingOfIt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	release := make(chan struct{})
	deaf := step("deaf", func(context.Context) error { interrupt(); <-release; return nil })
	g := graphOf(t, cache.Cache{Dir: t.TempDir()}, step("first", nil), deaf, step("last", nil))
	if err := (Local{Workers: 1}).Execute(ctx, g, g.Pending(), func(*Job) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	close(release)
	expectRun(t, g, "deaf last")
}

func TestNothingIsStoredOnceAnInputHasChanged(t *testing.T) {
	g := graphOf(t, cache.Cache{Dir: t.TempDir()}, step("a", nil))
	g.Guard = func(any) error { return errors.New("changed") }
	if _, err := run(t, g); err == nil || len(g.Pending()) != 1 {
		t.Errorf("got %v, with %d pending", err, len(g.Pending()))
	}
}

func TestRunsOnOneCacheShareTheWork(t *testing.T) {
	var count atomic.Int32
	var tasks []*task.Task
	for i := range 20 {
		tasks = append(tasks, step(fmt.Sprint(i), func(context.Context) error { count.Add(1); return nil }))
	}
	store := cache.Cache{Dir: t.TempDir()}
	var runs sync.WaitGroup
	for range 3 {
		g := graphOf(t, store, tasks...)
		runs.Go(func() {
			if err := (Local{Workers: 4}).Execute(t.Context(), g, g.Jobs, func(*Job) {}); err != nil {
				t.Error(err)
			}
		})
	}
	if runs.Wait(); count.Load() != 20 {
		t.Errorf("20 tasks ran %d times", count.Load())
	}
}

// BenchmarkSweep is the cost of keys, scheduling and the cache at the limit of a grid.
func BenchmarkSweep(b *testing.B) {
	tags, tasks := step("tags", nil), make([]*task.Task, 100_000)
	for i := range tasks {
		tasks[i] = step(fmt.Sprint(i), nil, tags)
	}
	for b.Loop() {
		g := graphOf(b, cache.Cache{Dir: b.TempDir()}, step("table", nil, tasks...))
		must(b, Local{Workers: 2}.Execute(b.Context(), g, g.Pending(), func(*Job) {}))
	}
}

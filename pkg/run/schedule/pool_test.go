package schedule

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/pkg/run/task"
)

func TestHowManyJobsFit(t *testing.T) {
	const gb = memory.GB
	for _, c := range []struct {
		name         string
		job          task.Definition
		shared, each memory.Size // what the heap shows
		known        bool
		pause        time.Duration // between starts
		want         int
	}{
		{name: "small jobs fill the workers", each: memory.MB, known: true, want: 16},
		{name: "new jobs start with care", want: 8},
		{name: "new jobs that prove small", pause: settling, want: 16},
		{name: "declared peaks", job: task.Definition{Memory: int64(3 * gb / 2)}, known: true, pause: settling, want: 2},
		{name: "measured heap", each: gb, known: true, pause: settling, want: 4},
		{name: "a burst of jobs known to be large", each: gb, known: true, want: 2},
		{name: "one runs however large", job: task.Definition{Memory: int64(9 * gb)}, want: 1},
		{name: "one runs beside a large corpus", shared: 5 * gb, known: true, want: 1},
		{name: "exclusive", job: task.Definition{Exclusive: true}, want: 1},
	} {
		p, now := newPool(Local{Workers: 16, Memory: 4 * gb}), time.Now()
		if p.now = func() time.Time { return now }; c.known {
			p.learned[""] = c.each
		}
		p.live = func() memory.Size { return c.shared + c.each*memory.Size(p.size()) }
		for p.admits(&Job{Task: &task.Task{Definition: c.job}}) {
			p.add(&Job{Task: &task.Task{Definition: c.job}})
			now = now.Add(c.pause)
		}
		if p.size() != c.want {
			t.Errorf("%s: %d run, want %d", c.name, p.size(), c.want)
		}
	}
}

func TestNothingStartsBesideAnExclusiveJob(t *testing.T) {
	p := newPool(Local{Workers: 4})
	if p.add(&Job{Task: &task.Task{Definition: task.Definition{Exclusive: true}}}); p.admits(&Job{Task: &task.Task{}}) {
		t.Error("a second job was admitted")
	}
}

// BenchmarkBudget reports what tasks hold at once that take 200 MB each and do not say so,
// on 16 workers with a budget of 1,024 MB. They come in waves, as after a shared need.
func BenchmarkBudget(b *testing.B) {
	var mutex sync.Mutex
	held, peak := 0, 0
	hold := func(megabytes int) {
		mutex.Lock()
		defer mutex.Unlock()
		held += megabytes
		peak = max(peak, held)
	}
	large := func(context.Context) error {
		data := make([]byte, 200*memory.MB)
		hold(200)
		defer hold(-200)
		time.Sleep(4 * settling)
		runtime.KeepAlive(data)
		return nil
	}
	last := step("start", nil)
	for wave := range 2 {
		var tasks []*task.Task
		for i := range 16 {
			tasks = append(tasks, step(fmt.Sprint(wave, i), large, last))
		}
		last = step(fmt.Sprint(wave), func(context.Context) error { runtime.GC(); return nil }, tasks...)
		last.Function = "gather"
	}
	for b.Loop() {
		g := graphOf(b, cache.Cache{Dir: b.TempDir()}, last)
		g.Jobs[0].Function = "start"
		must(b, Local{Workers: 16, Memory: memory.GB}.Execute(b.Context(), g, g.Pending(), func(*Job) {}))
	}
	b.ReportMetric(float64(peak), "peak-MB")
}

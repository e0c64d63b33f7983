package schedule

import (
	"testing"
	"time"

	"github.com/isogloss/isogloss/pkg/memory"
	"github.com/isogloss/isogloss/pkg/task"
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
		{name: "one runs however large", job: task.Definition{Memory: int64(9 * gb)}, want: 1},
		{name: "one runs beside a large corpus", shared: 5 * gb, known: true, want: 1},
		{name: "exclusive", job: task.Definition{Exclusive: true}, want: 1},
	} {
		p, now := newPool(Local{Workers: 16, Memory: 4 * gb}), time.Now()
		p.now, p.known[""] = func() time.Time { return now }, c.known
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

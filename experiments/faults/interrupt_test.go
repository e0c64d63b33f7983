package faults

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const probes = "experiments: {p: {kind: probe, tasks: [a, b, c], input: text}}\n"

func TestInterruptStopsAHangingTaskAndTheRerunResumes(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		studytest.Folder(t, map[string]string{"spec.yaml": probes, "text": "", "b.hang": ""})
		p := start(t, runStudy("--jobs=1")...)
		p.reach("b.ran", 1)
		p.signal(signal).expect(1, "interrupted")
		expectRan(t, "a", "b")
		start(t, runStudy()...).expect(0, "4 tasks, 3 to run")
		expectRan(t, "b", "c")
	}
}

func TestAnInputEditedDuringARunIsNotCachedAsTheOld(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": probes, "text": "old", "b.hang": ""})
	p := start(t, runStudy("--jobs=1")...)
	p.reach("b.ran", 1)
	must(t, os.WriteFile("text", []byte("edited"), 0o600))
	must(t, os.Remove("b.hang"))
	p.expect(1, "text changed during the run")
	must(t, os.WriteFile("text", []byte("old"), 0o600))
	start(t, runStudy()...).expect(0)
	if got := snapshot(t, "out/p"); got["a"]+got["b"]+got["c"] != "oldoldold" {
		t.Errorf("got %q", got)
	}
}

func TestTrimSparesARunAndTheUsersFiles(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": probes, "text": "", "b.hang": "", "data/mine": "1", "tasks/ab/mine": "1", "python/mine": "1"})
	t.Setenv("ISOGLOSS_CACHE", ".")
	p := start(t, runStudy("--jobs=1")...)
	p.reach("b.ran", 1)
	start(t, "cache", "trim", "--all").expect(1, "a run is using the cache")
	must(t, os.Remove("b.hang"))
	p.expect(0)
	for _, c := range [][2]string{{"--days=1", "0"}, {"--size=1GB", "0"}, {"--size=0", "4"}, {"--all", "4"}} {
		start(t, "cache", "trim", c[0]).expect(0)
		start(t, runStudy()...).expect(0, "4 tasks, "+c[1]+" to run")
	}
	if mine := append(glob("*/mine"), glob("*/*/mine")...); len(mine) != 3 {
		t.Errorf("left %q", mine)
	}
}

func TestJobsRunSideBySideUnlessMemoryIsShort(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": probes, "text": "", "a.hang": "", "b.hang": "", "c.hang": ""})
	for _, c := range []struct {
		flag string
		want int
	}{{"--memory=64MB", 1}, {"--jobs=2", 2}} {
		p := start(t, runStudy(c.flag)...)
		p.reach("*.ran", c.want)
		time.Sleep(time.Second / 2) // for one too many to show
		p.signal(os.Interrupt).expect(1)
		if ran := glob("*.ran"); len(ran) != c.want {
			t.Errorf("%s started %q", c.flag, ran)
		}
	}
}

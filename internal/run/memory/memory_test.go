package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"testing/fstest"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Size{"8GB": 8 << 30, "500m": 500 << 20, " 1.5 GiB ": 3 << 29, "2T": 2 << 40, "10b": 10, "0": 0} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q gave %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "8", "GB", "-1G", "1,5GB", "NaNGB", "1e30G", "8BG"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q gave %d", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.5 GiB")
	f.Add("12b")
	f.Fuzz(func(t *testing.T, text string) {
		size, err := Parse(text)
		if err != nil || size > 1<<59 {
			return
		}
		if again, err := Parse(size.String()); err != nil || math.Abs(float64(again-size)) > 0.051*float64(size) {
			t.Errorf("%q is %d, prints as %s and reads back as %d, %v", text, size, size, again, err)
		}
	})
}

// The layouts are those of the kernel's cgroup-v2 and cgroup-v1/memory documents.
func TestGroupLimit(t *testing.T) {
	for want, files := range map[Size]map[string]string{
		Unlimited: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		100:       {"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/memory.max": "100\n", "sys/fs/cgroup/job/step/memory.max": "max\n"},
		200:       {"proc/self/cgroup": "5:cpu:/a\n4:memory:/docker/a\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "200\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := groupLimit(root); got != want {
			t.Errorf("%v gave %d", files, got)
		}
	}
}

func TestLiveSeesWhatIsHeld(t *testing.T) {
	held := make([]byte, 32*MB)
	if runtime.GC(); Live() < 32*MB || Live() > Default() {
		t.Errorf("live: %s, default budget: %s", Live(), Default())
	}
	runtime.KeepAlive(held)
}

func TestPaceEndsWithItsRun(t *testing.T) {
	t.Setenv("GOGC", "")
	defer debug.SetGCPercent(debug.SetGCPercent(77))
	for range 2 {
		stop := Pace()
		Pace()() // a second run leaves the first one's pace alone
		if metric("/gc/gogc:percent") == 77 {
			t.Error("nothing is paced")
		}
		stop()
		if percent := metric("/gc/gogc:percent"); percent != 77 {
			t.Errorf("the collector is left at %d", percent)
		}
	}
}

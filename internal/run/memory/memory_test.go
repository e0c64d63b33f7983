package memory

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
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

func TestTheDefaultIsPartOfWhatTheMachineHas(t *testing.T) {
	info, err := os.ReadFile("/proc/meminfo")
	var total Size
	if _, failure := fmt.Sscanf(string(info), "MemTotal: %d kB", &total); err != nil || failure != nil {
		total = Unlimited / KB // only Linux has the file
	}
	if got := Default(); got < 64*MB || got > total*KB/4*3 || got > 1024*TB {
		t.Errorf("got %v of %v", got, total*KB)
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

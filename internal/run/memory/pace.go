package memory

import (
	"os"
	"runtime/debug"
	"sync"
	"time"
)

// Pace has a large heap collected once it has grown by a third, where Go would let it
// double, unless the process has had more before. New memory takes about as long to come
// by as old memory does to collect. A small heap may double, or grow by 32 MB. GOGC overrules it.
var Pace = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		go pace()
	}
})

// pace has to watch: on busy cores, a cleanup would tell of one collection only at the next.
func pace() {
	const leastRoom, usualRoom, smallHeap = 32 * MB, 72 * MB, 240 * MB
	for last, most := Size(0), smallHeap; ; time.Sleep(20 * time.Millisecond) {
		if live := max(Live(), 4*MB); live != last {
			// A heap of mere numbers costs little to collect, and so gets less room.
			earned := min(live/3, 2*metric("/gc/scan/heap:bytes"))
			room := max(leastRoom, min(live, max(usualRoom, earned, most-live)))
			debug.SetGCPercent(max(5, int(100*room/live)))
			last, most = live, max(most, live+room)
		}
	}
}

package memory

import (
	"os"
	"runtime/debug"
	"sync"
	"time"
)

// pacing is held by the run that sets the collector's pace.
var pacing sync.Mutex

// Pace gives the heap room to grow by what a collection costs, where Go would let it double, until
// stop is called. New memory takes about as long to come by as old memory does to collect. GOGC overrules it.
func Pace() (stop func()) {
	if os.Getenv("GOGC") != "" || !pacing.TryLock() {
		return func() {}
	}
	before, done := debug.SetGCPercent(100), make(chan struct{})
	var pacer sync.WaitGroup
	pacer.Go(func() { pace(done) })
	return func() {
		close(done)
		pacer.Wait()
		debug.SetGCPercent(before)
		pacing.Unlock()
	}
}

// pace has to poll: on busy cores, a cleanup would tell of one collection only at the next.
func pace(done <-chan struct{}) {
	const leastRoom, usualRoom, ampleRoom, smallHeap = 32 * MB, 72 * MB, 256 * MB, 240 * MB
	ticks := time.Tick(20 * time.Millisecond)
	for last, most := Size(0), smallHeap; ; {
		if live := max(Live(), 4*MB); live != last {
			// A heap of mere numbers costs little to collect, and so gets less room.
			scanned := metric("/gc/scan/heap:bytes")
			earned := min(2*scanned, max(ampleRoom, scanned/2))
			room := max(leastRoom, earned, min(live, max(usualRoom, most-live)))
			debug.SetGCPercent(max(5, int(100*room/live)))
			last, most = live, max(most, live+room)
		}
		select {
		case <-done:
			return
		case <-ticks:
		}
	}
}

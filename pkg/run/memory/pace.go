package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// Pace has a large heap collected once it has grown by a third, where Go would let it
// double, unless the process has had more before. New memory takes about as long to come
// by as old memory does to collect. A small heap is collected less often. GOGC overrules it.
var Pace = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
})

func pace(most Size) {
	const leastRoom, usualRoom = 32 * MB, 72 * MB
	live := max(Live(), 4*MB)
	// A heap of mere numbers costs little to collect, and so gets less room.
	earned := min(live/3, 2*metric("/gc/scan/heap:bytes"))
	room := max(leastRoom, min(live, max(usualRoom, earned, most-live)))
	debug.SetGCPercent(max(5, int(100*room/live)))
	runtime.AddCleanup(new([32]byte), pace, max(most, live+room)) // runs after the next collection
}

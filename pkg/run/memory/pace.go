package memory

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// Pace has a large heap collected once it has grown by two fifths, where Go would let it
// double, unless the process has had more before. New memory takes about as long to come
// by as old memory does to collect.
var Pace = sync.OnceFunc(func() { pace(0) })

func pace(most Size) {
	const leastRoom = 80 * MB
	live := Live() + 1
	room := min(live, max(leastRoom, live*2/5, most-live))
	debug.SetGCPercent(int(100 * room / live))
	runtime.AddCleanup(new([32]byte), pace, max(most, live+room)) // runs after the next collection
}

package memory

import (
	"math"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Unlimited stands for an amount that is not known.
const Unlimited Size = math.MaxInt64

// Default returns three quarters of the machine's memory, or of the limit that a
// container or a batch system has set.
func Default() Size {
	limit := uint64(Unlimited)
	for _, known := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := known(); err == nil {
			limit = min(limit, bytes)
		}
	}
	return Size(limit) / 4 * 3
}

// Live returns the heap that the last collection found in use.
func Live() Size { return metric("/gc/heap/live:bytes") }

func metric(name string) Size {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return Size(sample[0].Value.Uint64())
}

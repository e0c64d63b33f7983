package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime/metrics"
	"strconv"
	"strings"
)

// Unlimited stands for an amount that is not known.
const Unlimited Size = math.MaxInt64

// Default returns three quarters of the machine's memory, or of the limit that a
// container or a batch system has set.
func Default() Size { return min(physical(), groupLimit(os.DirFS("/"))) / 4 * 3 }

// Live returns the heap that the last collection found in use.
func Live() Size { return metric("/gc/heap/live:bytes") }

func metric(name string) Size {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return Size(sample[0].Value.Uint64())
}

// groupLimit returns the tightest limit of this process's control group and its parents.
func groupLimit(root fs.FS) Size {
	limit := Unlimited
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // only Linux has it
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller]
		for dir := path.Join("/", group); file != ""; dir = path.Dir(dir) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", controller, dir, file))
			if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, Size(bytes))
			}
			if dir == "/" {
				break
			}
		}
	}
	return limit
}

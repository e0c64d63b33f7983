package input

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

// watched is one of the user's files, as it was when it was hashed.
type watched struct {
	File
	mutex sync.Mutex
	info  fs.FileInfo
}

// Unchanged returns an error if a task's parameters hold the hash of a file of the user's
// that has changed since: the task may have read the new content under the old key.
// It is safe for concurrent use, and hashes only a file that was saved again.
func (r *Resolver) Unchanged(params any) error {
	for _, file := range r.watched {
		if file.unchanged() {
			continue
		}
		if encoded, err := json.Marshal(params); err != nil || bytes.Contains(encoded, []byte(file.Digest)) {
			return fmt.Errorf("%s changed during the run; run again", file.Path)
		}
	}
	return nil
}

func (w *watched) unchanged() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	info, err := os.Stat(w.Path)
	if err != nil || w.info == nil {
		return false
	}
	if !os.SameFile(info, w.info) || info.Size() != w.info.Size() || !info.ModTime().Equal(w.info.ModTime()) {
		if sum, _ := checksum.File(w.Path); sum != w.Digest {
			info = nil // for good: it may change back after a task has read it
		}
	}
	w.info = info
	return info != nil
}

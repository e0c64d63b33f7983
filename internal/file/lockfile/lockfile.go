// Package lockfile lets processes take turns, by a file that is there only while one of them
// holds it. A folder cannot be locked itself, on Windows or over NFS.
package lockfile

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
)

// Pause is the time between two attempts at a lock.
const Pause = 20 * time.Millisecond

// New returns a lock on a file that stays. It opens for writing, without which NFS gives no exclusive lock.
func New(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// Lock waits until no one else holds the path. The lock ends with the process, and the next
// holder removes the file that a killed one left.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	for {
		lock := New(path)
		err := atomicfile.Retry(func() error { // Windows does not open a file that is being removed
			_, err := lock.TryLockContext(ctx, Pause)
			return err
		})
		if err != nil {
			return nil, err
		}
		if stillNamed(lock) {
			return func() { release(lock) }, nil
		}
		_ = lock.Unlock()
	}
}

// stillNamed reports false if the last holder removed the file after we had opened it.
func stillNamed(lock *flock.Flock) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(lock.Path())
	return err == nil && os.SameFile(held, named)
}

// release removes the file while no one else can hold it: on Unix before unlocking, and on Windows,
// which removes no open file, after.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}

package cache

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const retry = 50 * time.Millisecond

// newLock opens for writing, without which NFS gives no exclusive lock.
func newLock(path string) (*flock.Flock, error) {
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	return lock, os.MkdirAll(filepath.Dir(path), 0o777)
}

// Lock waits until no other process works on a key. The lock ends with the process.
func (c Cache) Lock(ctx context.Context, key string) (unlock func(), err error) {
	lock, err := newLock(c.path(key) + ".lock")
	if err == nil {
		_, err = lock.TryLockContext(ctx, retry)
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, c.unwritable(err)
	}
	return func() {
		// Whoever locks the key from now on finds its value, so the file may go.
		if _, err := os.Stat(c.path(key)); err == nil {
			_ = os.Remove(lock.Path())
		}
		_ = lock.Unlock()
	}, nil
}

func (c Cache) useLock() (*flock.Flock, error) { return newLock(filepath.Join(c.Dir, "in-use.lock")) }

// Hold keeps Trim away from the cache. Any number of processes may hold it at once.
func (c Cache) Hold(ctx context.Context) (release func(), err error) {
	lock, err := c.useLock()
	if err == nil {
		_, err = lock.TryRLockContext(ctx, retry)
	}
	if err != nil {
		return nil, c.unwritable(err)
	}
	return func() { _ = lock.Unlock() }, nil
}

package cache

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/isogloss/isogloss/internal/file/lockfile"
)

// Lock waits until no other process works on a key. The lock ends with the process.
func (c Cache) Lock(ctx context.Context, key string) (unlock func(), err error) {
	err = os.MkdirAll(filepath.Dir(c.path(key)), 0o777)
	if err == nil {
		unlock, err = lockfile.Lock(ctx, c.path(key)+".lock")
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return unlock, c.unwritable(err)
}

func (c Cache) useLock() (*flock.Flock, error) {
	return lockfile.New(filepath.Join(c.Dir, "in-use.lock")), os.MkdirAll(c.Dir, 0o777)
}

// Hold keeps Trim away from the cache. Any number of processes may hold it at once.
func (c Cache) Hold(ctx context.Context) (release func(), err error) {
	lock, err := c.useLock()
	if err == nil {
		_, err = lock.TryRLockContext(ctx, lockfile.Pause)
	}
	if err != nil {
		return nil, c.unwritable(err)
	}
	return func() { _ = lock.Unlock() }, nil
}

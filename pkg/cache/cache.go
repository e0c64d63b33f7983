// Package cache stores values under keys made from their content.
//
// An entry is written whole or not at all, and starts with a checksum of its key and
// value. One that was cut short or altered counts as missing.
package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// ErrDamaged marks an entry that does not match its checksum.
var ErrDamaged = errors.New("the cache entry is damaged; run again to compute it anew")

// Cache is a folder that several processes may share.
type Cache struct{ Dir string }

// Default returns the cache in ISOGLOSS_CACHE, or else in the user's cache folder.
func Default() (Cache, error) {
	dir := os.Getenv("ISOGLOSS_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return Cache{}, fmt.Errorf("%w; set ISOGLOSS_CACHE to a folder", err)
		}
		dir = filepath.Join(user, "isogloss")
	}
	dir, err := filepath.Abs(dir)
	return Cache{Dir: dir}, err
}

func (c Cache) path(key string) string { return filepath.Join(c.Dir, "tasks", key[:2], key) }

func checksum(key string, value []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(key))
	hash.Write(value)
	return hash.Sum(nil)
}

// Get returns the value of a key.
func (c Cache) Get(key string) ([]byte, error) {
	entry, err := os.ReadFile(c.path(key))
	if err != nil {
		return nil, err
	}
	if len(entry) < sha256.Size || !bytes.Equal(entry[:sha256.Size], checksum(key, entry[sha256.Size:])) {
		return nil, ErrDamaged
	}
	return entry[sha256.Size:], nil
}

// Has reports whether a key has a sound value.
func (c Cache) Has(key string) bool {
	_, err := c.Get(key)
	return err == nil
}

// Put stores the value of a key.
func (c Cache) Put(key string, value []byte) error {
	path := c.path(key)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, append(checksum(key, value), value...), 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

// Folder returns the folder that belongs to a key, and creates it if need be.
func (c Cache) Folder(key string) (string, error) {
	dir := c.path(key) + ".d"
	return dir, os.MkdirAll(dir, 0o777)
}

// Lock waits until no other process works on a key. The lock ends with the process.
func (c Cache) Lock(ctx context.Context, key string) (unlock func(), err error) {
	path := c.path(key) + ".lock"
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

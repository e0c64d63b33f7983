// Package cache stores values under keys made from their content.
//
// An entry is written whole or not at all, and starts with a checksum of its key and
// value. One that was cut short or altered counts as missing.
package cache

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
)

// unfinished ends the name of an entry that is being written.
const unfinished = ".tmp"

// ErrDamaged marks an entry that does not match its checksum.
var ErrDamaged = errors.New("the cache entry is damaged; run again to compute it anew")

// ErrUnwritable marks a fault of the cache's disk or folder.
var ErrUnwritable = errors.New("cannot write to the cache")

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

func newChecksum(key string) hash.Hash {
	sum := sha256.New()
	sum.Write([]byte(key))
	return sum
}

// Get returns the value of a key.
func (c Cache) Get(key string) ([]byte, error) {
	var value bytes.Buffer
	if err := c.read(key, &value); err != nil {
		return nil, err
	}
	return value.Bytes(), nil
}

// Has reports whether a key has a sound value.
func (c Cache) Has(key string) bool { return c.read(key, nil) == nil }

// read verifies an entry and marks it as used. Without a buffer it holds none of it.
func (c Cache) read(key string, value *bytes.Buffer) error {
	file, err := os.Open(c.path(key))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	sum, stated := newChecksum(key), make([]byte, sha256.Size)
	if _, err := io.ReadFull(file, stated); err != nil {
		return ErrDamaged
	}
	rest := io.TeeReader(io.LimitReader(file, info.Size()), sum)
	if value != nil {
		value.Grow(int(info.Size()) + bytes.MinRead)
		_, err = value.ReadFrom(rest)
	} else {
		_, err = io.Copy(io.Discard, rest)
	}
	if err == nil && !bytes.Equal(stated, sum.Sum(nil)) {
		err = ErrDamaged
	}
	if now := time.Now(); err == nil && now.Sub(info.ModTime()) > time.Hour {
		_ = os.Chtimes(file.Name(), now, now) // only Trim reads it, and a cache may be read-only
	}
	return err
}

// Put stores the value of a key. It does not wait for the disk: what a power cut tears
// fails its checksum.
func (c Cache) Put(key string, value []byte) error {
	path, sum := c.path(key), newChecksum(key)
	sum.Write(value)
	file, err := create(path + "." + rand.Text() + unfinished)
	if err != nil {
		return c.unwritable(err)
	}
	if _, err = file.Write(sum.Sum(nil)); err == nil {
		_, err = file.Write(value)
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = atomicfile.Retry(func() error { return os.Rename(file.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(file.Name()) // or else Trim will
	}
	return c.unwritable(err)
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}

// unwritable leaves out the entry's name, so that the tasks that meet a full disk fail alike.
func (c Cache) unwritable(err error) error {
	if err == nil {
		return nil
	}
	remedy := "set ISOGLOSS_CACHE to a folder that you can write to"
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		if err = errno; !errno.Is(os.ErrPermission) && errno != syscall.EROFS && errno != syscall.ENOTDIR {
			remedy = "make room with `isogloss cache trim`, or set ISOGLOSS_CACHE to another folder"
		}
	}
	return fmt.Errorf("%w in %s: %w; %s", ErrUnwritable, c.Dir, err, remedy)
}

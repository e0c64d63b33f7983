package cache

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

func (c Cache) folder(key string) string { return c.path(key) + ".d" }

func sealKey(key string) string { return key + ".seal" }

// Folder returns the folder that belongs to a key, and creates it if need be.
func (c Cache) Folder(key string) (string, error) {
	return c.folder(key), c.unwritable(os.MkdirAll(c.folder(key), 0o777))
}

// Clear empties the folder of a key.
func (c Cache) Clear(key string) error {
	if err := os.RemoveAll(c.folder(key)); err != nil {
		return c.unwritable(err)
	}
	_, err := c.Folder(key)
	return err
}

// Seal notes what the folder of a key holds.
func (c Cache) Seal(key string) error {
	listing, err := list(os.DirFS(c.folder(key)))
	if err != nil {
		return err
	}
	return c.Put(sealKey(key), listing)
}

// Sealed reports whether the folder of a key holds what it did at Seal.
func (c Cache) Sealed(key string) bool {
	sealed, err := c.Get(sealKey(key))
	if err != nil {
		return false
	}
	listing, err := list(os.DirFS(c.folder(key)))
	return err == nil && bytes.Equal(listing, sealed)
}

// list gives the name and hash of each file.
func list(folder fs.FS) (listing []byte, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		sum, err := checksum.In(folder, name)
		listing = fmt.Appendf(listing, "%q %s\n", name, sum)
		return err
	})
	return listing, err
}

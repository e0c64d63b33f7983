// Package atomicfile writes a file whole or not at all, on every system.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
)

// Pending is a file that takes its name only on Commit. Defer Discard after Create.
type Pending struct {
	*os.File
	path string
}

// Create starts the file at path, under a hidden name beside it.
func Create(path string, mode os.FileMode) (*Pending, error) {
	return CreateVia(filepath.Dir(path), path, mode)
}

// CreateVia is Create with the hidden file in dir, which must be on the same disk.
func CreateVia(dir, path string, mode os.FileMode) (*Pending, error) {
	file, err := os.OpenFile(filepath.Join(dir, "."+rand.Text()+".tmp"), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if failed, ok := err.(*os.PathError); ok { //nolint:errorlint // OpenFile documents the type.
		failed.Path = path
	}
	return &Pending{file, path}, err
}

// Commit waits for the disk, then puts the file in place.
func (p *Pending) Commit() error {
	if err := cmp.Or(p.Sync(), p.Close()); err != nil {
		return err
	}
	return os.Rename(p.Name(), p.path)
}

// Discard removes a file that was not committed.
func (p *Pending) Discard() {
	_ = p.Close()
	_ = os.Remove(p.Name())
}

// Write is os.WriteFile, whole or not at all.
func Write(path string, data []byte, mode os.FileMode) error {
	pending, err := Create(path, mode)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if _, err := pending.Write(data); err != nil {
		return err
	}
	return pending.Commit()
}

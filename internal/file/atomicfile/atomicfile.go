// Package atomicfile writes a file whole or not at all, on every system.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Pending is a file that takes its name only on Commit. Defer Discard after Create.
type Pending struct {
	*os.File
	path string
}

// Create starts the file at path, under a hidden name beside it. It removes what a killed
// writer of the same path left.
func Create(path string, mode os.FileMode) (*Pending, error) {
	dir, prefix := filepath.Dir(path), hiddenPrefix(path)
	entries, _ := os.ReadDir(dir) // if the folder is at fault, CreateVia says so
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && strings.HasSuffix(entry.Name(), ".tmp") {
			removeAbandoned(filepath.Join(dir, entry.Name()))
		}
	}
	return CreateVia(dir, path, mode)
}

// hiddenPrefix has a hash for the name, which may be as long as a name can be.
func hiddenPrefix(path string) string {
	return fmt.Sprintf(".isogloss-%08x-", crc32.ChecksumIEEE([]byte(filepath.Base(path))))
}

// CreateVia is Create with the hidden file in dir, which must be on the same disk and is the caller's to clear.
func CreateVia(dir, path string, mode os.FileMode) (*Pending, error) {
	file, err := os.OpenFile(filepath.Join(dir, hiddenPrefix(path)+rand.Text()+".tmp"), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if failed, ok := err.(*os.PathError); ok { //nolint:errorlint // OpenFile documents the type.
		failed.Path = path
	} else {
		claim(file)
	}
	return &Pending{file, path}, err
}

// Commit waits for the disk, then puts the file in place.
func (p *Pending) Commit() error {
	if err := p.Sync(); err != nil {
		return err
	}
	return Explain(p.path, closeAs(p.File, p.path))
}

// Discard removes a file that was not committed.
func (p *Pending) Discard() {
	_ = p.Close()
	_ = os.Remove(p.Name())
}

// Write is os.WriteFile, whole or not at all. It makes the file's folder.
func Write(path string, data []byte, mode os.FileMode) error {
	return Fill(path, mode, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// Fill is Write for content that need not be in memory. A write that fails fails it, whatever fill returns.
func Fill(path string, mode os.FileMode, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	pending, err := Create(path, mode)
	if err != nil {
		return err
	}
	defer pending.Discard()
	out := bufio.NewWriter(pending)
	if err := cmp.Or(fill(out), out.Flush()); err != nil {
		return err
	}
	return pending.Commit()
}

// Retry repeats a step for up to two seconds while its file is busy. Windows neither renames nor
// removes an open file, and virus scanners and indexers open new ones for a moment.
func Retry(step func() error) error {
	err := step()
	for pause := time.Millisecond; busy(err) && pause < 2*time.Second; pause *= 2 {
		time.Sleep(pause)
		err = step()
	}
	return err
}

// Explain gives the remedy if an error means that the file at path is busy.
func Explain(path string, err error) error {
	if busy(err) {
		return fmt.Errorf("%s is open in another program, or read-only; close it and run the command again", path)
	}
	return err
}

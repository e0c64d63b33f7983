// Package checksum gives the SHA-256 of a file, in hexadecimal.
package checksum

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Bytes hashes data.
func Bytes(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// File hashes the file at a path.
func File(path string) (string, error) { return of(os.Open(path)) }

// In hashes a file of a folder.
func In(folder fs.FS, name string) (string, error) { return of(folder.Open(name)) }

func of(file fs.File, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Copy(io.Discard, file)
}

// Copy is io.Copy that hashes what passes.
func Copy(out io.Writer, in io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(io.MultiWriter(out, hash), in)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

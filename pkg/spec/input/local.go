package input

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/spec"
)

// local resolves one of the user's own files or folders.
func (r *Resolver) local(node *spec.Node) (File, error) {
	base, err := filepath.Abs(r.Base)
	if err = cmp.Or(err, r.Confine(node, node.Text())); err != nil {
		return File{}, err
	}
	path := strings.ReplaceAll(node.Text(), `\`, "/")
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(os.Getenv("HOME"), rest)
	}
	name := filepath.Clean(path)
	if filepath.IsAbs(path) {
		if name, err = filepath.Rel(base, path); err != nil {
			return File{}, err
		}
		node.SetText(name) // results hold no absolute paths
	} else {
		path = filepath.Join(r.Base, path)
	}
	// The whole archive stands for a folder or a table inside it.
	path, inside := packed.Split(path)
	for range strings.FieldsFunc(inside, func(r rune) bool { return r == '/' }) {
		name = filepath.Dir(name)
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, node.Errorf("there is no file %s%s", path, nearestFile(path))
	}
	file := File{Name: name, Path: path}
	if err == nil {
		file.Digest, err = Digest(path)
	}
	if err != nil {
		return File{}, node.Errorf("%v", err)
	}
	if !info.IsDir() && r.digests[name] != file.Digest {
		r.watched = append(r.watched, &watched{File: file, info: info})
	}
	r.Record(file)
	if inside != "" {
		file.Name, file.Path = filepath.Join(name, inside), filepath.Join(path, inside)
	}
	return file, nil
}

// nearestFile offers a remedy for the first part of a path that does not exist.
func nearestFile(path string) string {
	dir := filepath.Dir(path)
	entries, err := os.ReadDir(dir)
	if err != nil && dir != path {
		return nearestFile(dir)
	}
	remedy := " (relative paths start at the spec's folder, or at --base)"
	names := lists.Map(entries, os.DirEntry.Name)
	if names == nil {
		return remedy
	}
	return fmt.Sprintf("; did you mean %s?%s", filepath.Join(dir, spec.Nearest(filepath.Base(path), names)), remedy)
}

// Digest hashes a file, or the names and content of the files in a folder.
func Digest(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return checksum.File(path)
	}
	hash := sha256.New()
	err := Walk(path, func(name, file string) error {
		sum, err := checksum.File(file)
		fmt.Fprintf(hash, "%q %s\n", filepath.ToSlash(name), sum)
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// Walk visits the files that make up an input, each with its name in it and its path. A lone file has no name.
func Walk(path string, visit func(name, file string) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return walkFolder(path, "", visit)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a pipe or a device, which cannot be read twice; save its content to a file", path)
	}
	return visit("", path)
}

// walkFolder follows links, as readers do; the system ends a loop of them with an error.
// It passes over hidden files and results trees, which are no input.
func walkFolder(root, dir string, visit func(name, file string) error) error {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		path := filepath.Join(root, name)
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() && !packed.IsResults(path) {
			err = walkFolder(root, name, visit)
		} else if info.Mode().IsRegular() {
			err = visit(name, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

package input

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// enclosing returns the one file of a data set that a node names, or the folder around
// several. A reader takes all that is in a folder, so that must be the pinned files exactly.
func enclosing(node *spec.Node, files []File) (File, error) {
	name := path.Clean(node.Text())
	if files[0].Name == name {
		return files[0], nil
	}
	dir := strings.TrimSuffix(files[0].Path, filepath.FromSlash(strings.TrimPrefix(files[0].Name, name)))
	hash, pinned := sha256.New(), map[string]bool{}
	for _, file := range files {
		if file.Path != filepath.Join(dir, strings.TrimPrefix(file.Name, name)) {
			return File{}, node.Errorf("%s holds %s but not %s; give ISOGLOSS_DATA all of the folder's files or none", dir, files[0].Name, file.Name)
		}
		fmt.Fprintln(hash, file.Name, file.Digest)
		pinned[file.Path] = true
	}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() && !pinned[path] && !strings.HasPrefix(entry.Name(), ".") {
			return node.Errorf("%s is no part of %s; move it elsewhere", path, name)
		}
		return nil // what is missing will be downloaded
	})
	return File{Name: node.Text(), Path: dir, Digest: fmt.Sprintf("%x", hash.Sum(nil))}, err
}

package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

// A tree is written into the staging folder first, so that a full disk leaves the old
// tree whole. The journal appears once all is staged, and names every file that is ours
// until the new manifest does.
const (
	stagingName = ".isogloss-writing"
	journalName = stagingName + "/journal.json"
	lockName    = stagingName + ".lock"
)

// ownership maps a file's name to the hashes that isogloss may have written there.
type ownership map[string][]string

// CheckFolder returns an error unless a tree may be written to the folder: it must be
// missing, empty or a results tree, finished or not.
func CheckFolder(dir string) error {
	_, err := readOwnership(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func readOwnership(dir string) (ownership, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
	owned := ownership{}
	if journal, err := os.ReadFile(filepath.Join(dir, journalName)); err == nil {
		return owned, json.Unmarshal(journal, &owned)
	}
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		if len(entries) == 0 || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == stagingName }) {
			return owned, nil
		}
		err = fmt.Errorf("it is not empty, and %w", errForeign)
	}
	var manifest Manifest
	if err == nil {
		manifest, err = parseManifest(data)
	}
	if err != nil {
		return nil, fmt.Errorf("will not write to %s: %w; give --out a new or empty folder", dir, err)
	}
	for name, sum := range manifest.Outputs {
		owned[name] = []string{sum}
	}
	owned[manifestName] = []string{checksum.Bytes(data)}
	return owned, nil
}

var errFuller = errors.New("stays as it was")

// checkFuller goes by all that the earlier tree finished, since the experiment that failed may have been renamed.
func (t *Tree) checkFuller(dir string) error {
	failed := func(s Section) bool { return s.Failure != "" }
	now := t.Manifest.sections()
	if !slices.ContainsFunc(now, failed) {
		return nil
	}
	data, _ := os.ReadFile(filepath.Join(dir, manifestName)) // without one there is nothing to lose
	earlier, _ := parseManifest(data)
	var lacking []string
	for _, was := range earlier.sections() {
		if !failed(was) && !slices.ContainsFunc(now, func(s Section) bool { return s.Folder == was.Folder && !failed(s) }) {
			lacking = append(lacking, was.Name)
		}
	}
	if lacking == nil {
		return nil
	}
	return fmt.Errorf("%s %w, since it has the results of %s from an earlier run, and this one does not", dir, errFuller, strings.Join(lacking, ", "))
}
